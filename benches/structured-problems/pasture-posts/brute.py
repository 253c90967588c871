points = [tuple(map(int, input().split())) for _ in range(int(input()))]
edges = list(zip(points, points[1:] + points[:1]))
for _ in range(int(input())):
    a, b = map(int, input().split())
    is_inside = all((u - x) * (b - y) >= (v - y) * (a - x) for (x, y), (u, v) in edges)
    print("in" if is_inside else "out")
