def best(r, c):
    ways = [best(i, j) for i, j in ((r + 1, c), (r, c + 1)) if i < h and j < w]
    return a[r][c] + max(ways, default=0)


h, w = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
print(best(0, 0))
