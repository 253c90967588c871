import sys
from collections import deque

input()
tickets, minima, answers = deque(), deque(), []
for line in sys.stdin:
    if line.startswith("push"):
        ticket = int(line.split()[1])
        tickets.append(ticket)
        while minima and minima[-1] > ticket:
            minima.pop()
        minima.append(ticket)
    elif tickets.popleft() == minima[0]:
        minima.popleft()
    answers.append(minima[0] if minima else 0)
print(*answers, sep="\n")
