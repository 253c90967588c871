import heapq
import sys

data = list(map(int, sys.stdin.read().split()))
n, d, e = data[0], data[1::2], data[2::2]
order = sorted(range(n), key=lambda i: e[i])
heap, day = [], 0
for i in order:
    heapq.heappush(heap, (-d[i], i))
    day += d[i]
    if day > e[i]:
        day += heapq.heappop(heap)[0]
kept = sorted((i for _, i in heap), key=lambda i: e[i])
print(len(kept))
print(*[i + 1 for i in kept])
