from itertools import combinations

points = [tuple(map(int, input().split())) for _ in range(int(input()))]
best = 0
for (ax, ay), (bx, by) in combinations(points, 2):
    best = max(best, sum((bx - ax) * (y - ay) == (by - ay) * (x - ax) for x, y in points))
print(best)
