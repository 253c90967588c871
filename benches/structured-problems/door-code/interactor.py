import os
import sys


def reject(message):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message_file:
        print(message, file=message_file)
    sys.exit(43)


with open(sys.argv[1]) as input_file:
    code = input_file.read().split()[1]
query_limit = 2 * len(code) + 2
print(len(code), flush=True)
for query_count in range(query_limit + 1):
    tokens = sys.stdin.readline().split()
    if len(tokens) != 2 or tokens[0] not in ("?", "!"):
        reject(f"malformed line: {tokens}")
    if tokens[0] == "!":
        if tokens[1] != code:
            reject(f"expected {code}, found {tokens[1]}")
        sys.exit(42)
    if query_count == query_limit:
        reject(f"more than {query_limit} queries")
    print(int(tokens[1] in code), flush=True)
