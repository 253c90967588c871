from math import atan2

n = int(input())
p = [tuple(map(int, input().split())) for _ in range(n)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    angle = 0
    for i in range(n):
        ux, uy = p[i - 1][0] - a, p[i - 1][1] - b
        vx, vy = p[i][0] - a, p[i][1] - b
        cross, dot = ux * vy - uy * vx, ux * vx + uy * vy
        if cross == 0 and dot <= 0:
            print("EDGE")
            break
        angle += atan2(cross, dot)
    else:
        print("IN" if abs(angle) > 3 else "OUT")
