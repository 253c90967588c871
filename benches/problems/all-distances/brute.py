n, m, q = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
for _ in range(q):
    s, t = map(int, input().split())
    d = [float("inf")] * (n + 1)
    d[s] = 0
    for _ in range(n):
        for a, b, c in roads:
            d[a] = min(d[a], d[b] + c)
            d[b] = min(d[b], d[a] + c)
    print(-1 if d[t] == float("inf") else d[t])
