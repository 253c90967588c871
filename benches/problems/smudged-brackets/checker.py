import sys


def reject(why):
    print(why, file=sys.stderr)
    sys.exit(1)


given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
if len(output) != 1:
    reject("expected one word")
s, text = given[0], output[0]
if text == "impossible":
    if answer != output:
        reject("there is a way")
    sys.exit(0)
if len(text) != len(s) or any(b not in "()" or a not in ("?", b) for a, b in zip(s, text)):
    reject("does not match the pattern")
depth = 0
for c in text:
    depth += 1 if c == "(" else -1
    if depth < 0:
        reject("closes too early")
if depth:
    reject("not closed")
