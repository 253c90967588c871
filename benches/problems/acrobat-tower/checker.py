import sys


def reject(why):
    print(why, file=sys.stderr)
    sys.exit(1)


given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
if output == ["impossible"]:
    if answer != output:
        reject("a tower exists")
    sys.exit(0)
if sorted(output) != sorted(str(i + 1) for i in range(int(given[0]))):
    reject("not every acrobat comes exactly once")
load = 0
for i in map(int, output):
    if load > int(given[2 * i]):
        reject(f"acrobat {i} bears too much")
    load += int(given[2 * i - 1])
