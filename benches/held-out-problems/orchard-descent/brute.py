h, w = map(int, input().split())
best = {}
for y in range(h):
    for x, value in enumerate(map(int, input().split())):
        best[y, x] = value + max((best[cell] for cell in ((y - 1, x), (y, x - 1)) if cell in best), default=0)
print(best[h - 1, w - 1])
