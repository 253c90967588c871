import sys


def reject(message):
    print(message, file=sys.stderr)
    sys.exit(1)


with open(sys.argv[1]) as input_file:
    n, *heights = map(int, input_file.read().split())
heights = [n + 1, *heights, n + 1]
print(n, flush=True)
for query_count in range(35):
    tokens = sys.stdin.readline().split()
    if len(tokens) != 2 or tokens[0] not in ("?", "!") or not tokens[1].isdecimal():
        reject(f"malformed line: {tokens}")
    index = int(tokens[1])
    if not 1 <= index <= n:
        reject(f"index {index} is outside 1..{n}")
    if tokens[0] == "!":
        if heights[index] > min(heights[index - 1], heights[index + 1]):
            reject(f"index {index} is not a local minimum")
        sys.exit(0)
    if query_count == 34:
        reject("more than 34 queries")
    print(heights[index], flush=True)
