import sys

known = {input()}
for _ in range(int(input())):
    name, _, _, unit = input().split()
    if name in known or unit not in known:
        sys.exit(43)
    known.add(name)
sys.exit(42)
