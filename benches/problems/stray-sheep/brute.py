from math import atan2

pen = [tuple(map(int, input().split())) for _ in range(int(input()))]
for _ in range(int(input())):
    sx, sy = map(int, input().split())
    p = [(x - sx, y - sy) for x, y in pen]
    turns = [(a * d - b * c, a * c + b * d) for (a, b), (c, d) in zip(p, p[1:] + p[:1])]
    if any(cross == 0 and dot <= 0 for cross, dot in turns):
        print("fence")
    else:
        print("in" if abs(sum(atan2(cross, dot) for cross, dot in turns)) > 3 else "out")
