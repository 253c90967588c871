import os
import sys


def reject(why):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(why, file=message)
    sys.exit(43)


def tiles(halves):
    return sorted(sorted(halves[i : i + 2]) for i in range(0, len(halves), 2))


given, answer = (open(path).read().split() for path in sys.argv[1:3])
row = sys.stdin.read().split()
if row == ["impossible"]:
    if answer != row:
        reject("a row exists")
elif tiles(row) != tiles(given[1:]):
    reject("these are not the given tiles")
elif row[1:-1:2] != row[2::2]:
    reject("touching halves differ")
sys.exit(42)
