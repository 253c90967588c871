import sys
from heapq import heappop, heappush

n, m = map(int, sys.stdin.readline().split())
canals = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w, p = map(int, sys.stdin.readline().split())
    canals[u].append((v, w, p))
    canals[v].append((u, w, p))
arrival, heap = {}, [(0, 1)]
while heap:
    t, u = heappop(heap)
    if u not in arrival:
        arrival[u] = t
        for v, w, p in canals[u]:
            if v not in arrival:
                heappush(heap, (t + -t % p + w, v))
print("\n".join(str(arrival[v]) for v in range(1, n + 1)))
