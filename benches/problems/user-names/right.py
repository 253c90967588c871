import sys

names = sys.stdin.read().split()[1:]
taken = set()
last = {}
for name in names:
    number = last.get(name, 0)
    given = name
    while given in taken:
        number += 1
        given = name + str(number)
    last[name] = number
    taken.add(given)
    print(given)
