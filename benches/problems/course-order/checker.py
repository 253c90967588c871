import os
import sys


def reject(why):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(why, file=message)
    sys.exit(43)


with open(sys.argv[1]) as given:
    (n, _), *rules = [line.split() for line in given]
order = sys.stdin.read().split()
if sorted(order) != sorted(str(course + 1) for course in range(int(n))):
    reject("not every course comes exactly once")
place = {course: i for i, course in enumerate(order)}
for a, b in rules:
    if place[a] > place[b]:
        reject(f"{a} must come before {b}")
sys.exit(42)
