import sys

data, out, ans = (open(path).read().split() for path in sys.argv[1:4])
n, limit, *w = map(int, data)
try:
    out = list(map(int, out))
except ValueError:
    sys.exit("not a list of integers")
if out == [-1]:
    sys.exit(0 if ans == ["-1"] else "a choice exists")
if not out or out[0] != len(out) - 1:
    sys.exit("the count does not match the list")
bags = out[1:]
if len(set(bags)) != len(bags) or not all(1 <= i <= n for i in bags):
    sys.exit("a position is repeated or out of range")
total = sum(w[i - 1] for i in bags)
if not total <= limit <= 2 * total:
    sys.exit(f"the bags weigh {total}")
