n, q = map(int, input().split())
a = [0] + list(map(int, input().split()))
for _ in range(q):
    kind, *rest = input().split()
    l, r, *x = map(int, rest)
    if kind == "MAX":
        print(max(a[l:r + 1]))
    else:
        for i in range(l, r + 1):
            a[i] += x[0]
