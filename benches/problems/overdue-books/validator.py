import sys
from datetime import date

for _ in range(int(input())):
    try:
        due, back = map(date.fromisoformat, input().split())
    except ValueError:
        sys.exit("no such date")
    if back < due:
        sys.exit("returned before it was due")
