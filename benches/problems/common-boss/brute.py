def chain(v):
    return [v] + chain(boss[v - 2]) if v > 1 else [1]


n, q = map(int, input().split())
boss = list(map(int, input().split()))
for _ in range(q):
    a, b = map(int, input().split())
    print(next(v for v in chain(a) if v in chain(b)))
