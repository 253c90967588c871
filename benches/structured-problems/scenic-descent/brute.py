n, m = map(int, input().split())
slopes = [tuple(map(int, input().split())) for _ in range(m)]
best = {1: 0}
for _ in range(n):
    for u, v, length in slopes:
        if u in best:
            best[v] = max(best.get(v, 0), best[u] + length)
print(best[n])
