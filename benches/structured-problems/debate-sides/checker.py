import sys

with open(sys.argv[1]) as input_file, open(sys.argv[2]) as output_file:
    n, m, *ends = map(int, input_file.read().split())
    sides = output_file.read().strip()
if len(sides) != n or set(sides) - {"A", "B"}:
    sys.exit(f"expected {n} letters A and B")
cut_size = sum(sides[u - 1] != sides[v - 1] for u, v in zip(ends[::2], ends[1::2]))
if 2 * cut_size < m:
    sys.exit(f"only {cut_size} of {m} edges join different sides")
