import sys


def reject(why):
    print(why, file=sys.stderr)
    sys.exit(1)


given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
n, *p = map(int, given)
if output == ["impossible"]:
    if answer != output:
        reject("a shuffle exists")
    sys.exit(0)
if sorted(output) != sorted(given[1:]):
    reject("not a permutation")
q = list(map(int, output))
if [q[x - 1] for x in q] != p:
    reject("two runs do not give p")
