import sys
from string import ascii_lowercase


def reject(why):
    print(why, file=sys.stderr)
    sys.exit(1)


given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
if output == ["impossible"]:
    if answer != output:
        reject("an alphabet exists")
    sys.exit(0)
if len(output) != 1 or sorted(output[0]) != list(ascii_lowercase):
    reject("not an order of the 26 letters")
keys = [[output[0].index(c) for c in word] for word in given[1:]]
if keys != sorted(keys):
    reject("the glossary is not sorted in this alphabet")
