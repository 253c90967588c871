import os
import sys


def reject(why):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(why, file=message)
    sys.exit(43)


a, b, n = map(int, open(sys.argv[1]).read().split())
answer = open(sys.argv[2]).read().split()
output = sys.stdin.read().split()
if output == ["-1"]:
    if answer != output:
        reject("there is a way")
elif len(output) != 2 or not all(word.isascii() and word.isdigit() for word in output):
    reject("expected two counts")
elif a * int(output[0]) + b * int(output[1]) != n:
    reject("the stamps do not add up")
sys.exit(42)
