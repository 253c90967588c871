def total(at, parent, top, inside):
    inside = inside or at == top
    below = [a + b - at for a, b in edges if at in (a, b) and parent not in (a, b)]
    return v[at - 1] * inside + sum(total(child, at, top, inside) for child in below)


n, q = map(int, input().split())
v = list(map(int, input().split()))
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
for _ in range(q):
    kind, s, *x = map(int, input().split())
    if kind == 1:
        v[s - 1] = x[0]
    else:
        print(total(1, 0, s, False))
