import sys

s = input()
if max(map(s.count, set(s))) > (len(s) + 1) // 2:
    sys.exit("one letter fills more than half of the string")
