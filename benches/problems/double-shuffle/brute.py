n = int(input())
p = [0, *map(int, input().split())]
cycles = {}
for v in range(1, n + 1):
    cycle = []
    while p[v]:
        cycle.append(v)
        following = p[v]
        p[v] = 0
        v = following
    if cycle:
        cycles.setdefault(len(cycle), []).append(cycle)
if any(size % 2 == 0 and len(group) % 2 for size, group in cycles.items()):
    print("impossible")
else:
    q = [0] * (n + 1)
    for size, group in cycles.items():
        while group:
            if len(group) > 1:
                ring = [v for pair in zip(group.pop(), group.pop()) for v in pair]
            else:
                ring = [0] * size
                for j, v in enumerate(group.pop()):
                    ring[2 * j % size] = v
            for j, v in enumerate(ring):
                q[ring[j - 1]] = v
    print(*q[1:])
