n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
side = {1: 1}
while len(side) < n:
    for u, v in edges:
        if u in side:
            side[v] = 1 - side[u]
        elif v in side:
            side[u] = 1 - side[v]
print(sum(side.values()))
