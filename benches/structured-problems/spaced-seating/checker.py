import sys

with open(sys.argv[1]) as input_file, open(sys.argv[2]) as output_file:
    n, tokens = int(input_file.read()), output_file.read().split()
if n in (2, 3):
    if tokens != ["-1"]:
        sys.exit(f"expected -1 for n = {n}")
elif len(tokens) != n or set(tokens) != set(map(str, range(1, n + 1))):
    sys.exit(f"the output is not a permutation of 1..{n}")
else:
    for a, b in zip(tokens, tokens[1:]):
        if abs(int(a) - int(b)) < 2:
            sys.exit(f"{a} and {b} are adjacent")
