from math import atan2, gcd

posts = [tuple(map(int, input().split())) for _ in range(int(input()))]
edges = list(zip(posts, posts[1:] + posts[:1]))
for _ in range(int(input())):
    a, b = map(int, input().split())
    on, turn = False, 0
    for (x, y), (u, v) in edges:
        steps = gcd(u - x, v - y)
        for k in range(steps):
            on |= (x + (u - x) // steps * k, y + (v - y) // steps * k) == (a, b)
        x, y, u, v = x - a, y - b, u - a, v - b
        turn += atan2(x * v - y * u, x * u + y * v)
    print("fence" if on else "inside" if abs(turn) > 3 else "outside")
