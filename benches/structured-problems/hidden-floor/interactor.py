import sys


def reject(message):
    print(message, file=sys.stderr)
    sys.exit(1)


with open(sys.argv[1]) as input_file:
    n, hidden = map(int, input_file.read().split())
print(n, flush=True)
for query_count in range(32):
    tokens = sys.stdin.readline().split()
    if len(tokens) != 2 or tokens[0] not in ("?", "!") or not tokens[1].isdecimal():
        reject(f"malformed line: {tokens}")
    value = int(tokens[1])
    if tokens[0] == "!":
        if value != hidden:
            reject(f"expected {hidden}, found {value}")
        sys.exit(0)
    if not 1 <= value <= n:
        reject(f"query {value} is outside 1..{n}")
    if query_count == 31:
        reject("more than 31 queries")
    print("<" if hidden < value else ">=", flush=True)
