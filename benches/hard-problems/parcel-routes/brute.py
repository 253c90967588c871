n, m = map(int, input().split())
flights = [tuple(map(int, input().split())) for _ in range(m)]
arrival = {1: 0}
for _ in range(n):
    for u, v, time in flights:
        if u in arrival and (v not in arrival or arrival[u] + time < arrival[v]):
            arrival[v] = arrival[u] + time
print(*(arrival.get(v, -1) for v in range(1, n + 1)))
