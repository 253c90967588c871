from math import hypot

T = int(input())
x1, y1, u1, v1 = map(int, input().split())
x2, y2, u2, v2 = map(int, input().split())


def gap(t):
    return hypot(x1 - x2 + (u1 - u2) * t, y1 - y2 + (v1 - v2) * t)


lo, hi = 0, T
for _ in range(200):
    a, b = lo + (hi - lo) / 3, hi - (hi - lo) / 3
    if gap(a) < gap(b):
        hi = b
    else:
        lo = a
print(f"{gap(lo):.9f}")
