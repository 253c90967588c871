def walk(at, length, seen):
    best[at] = min(best.get(at, length), length)
    for a, b, c in flights:
        if a == at and b not in seen:
            walk(b, length + c, seen | {b})


n, m = map(int, input().split())
flights = [tuple(map(int, input().split())) for _ in range(m)]
best = {}
walk(1, 0, {1})
print(*(best[city] for city in range(1, n + 1)))
