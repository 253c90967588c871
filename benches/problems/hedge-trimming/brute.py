n, k = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
alive = set(range(1, n + 1))
for _ in range(k):
    if not alive:
        break
    ends = [x for u, v in edges if u in alive and v in alive for x in (u, v)]
    alive = {v for v in alive if ends.count(v) > 1}
print(len(alive))
