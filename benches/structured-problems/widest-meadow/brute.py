points = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(max((x - a) ** 2 + (y - b) ** 2 for x, y in points for a, b in points))
