from heapq import heappop, heappush

n = int(input())
t = list(map(int, input().split()))
heap = [(0, 0, 0)]
seen = set()
while True:
    time, across, torch = heappop(heap)
    if across == 2**n - 1:
        print(time)
        break
    if (across, torch) in seen:
        continue
    seen.add((across, torch))
    here = [i for i in range(n) if across >> i & 1 == torch]
    for a in here:
        for b in here:
            heappush(heap, (time + max(t[a], t[b]), across ^ (1 << a | 1 << b), 1 - torch))
