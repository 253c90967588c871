import sys

(s,), out, ans = (open(path).read().split() for path in sys.argv[1:4])
if out == ["-1"]:
    sys.exit(0 if ans == ["-1"] else "a necklace exists")
if len(out) != 1 or len(out[0]) != len(s):
    sys.exit("expected one word as long as the input")
t = out[0]
for i in range(len(s)):
    if t[i] not in "RGB" or s[i] not in ("?", t[i]) or t[i] == t[i - 1]:
        sys.exit(f"bead {i + 1} is wrong")
