n, m = map(int, input().split())
bridges = [tuple(map(int, input().split())) for _ in range(m)]
best = [0, 10**9] + [0] * (n - 1)
for _ in range(n):
    for u, v, limit in bridges:
        best[v] = max(best[v], min(best[u], limit))
        best[u] = max(best[u], min(best[v], limit))
print(best[n])
