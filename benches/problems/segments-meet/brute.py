from fractions import Fraction


def on(p, a, b):
    inside = all(min(a[k], b[k]) <= p[k] <= max(a[k], b[k]) for k in (0, 1))
    return inside and (p[0] - a[0]) * (b[1] - a[1]) == (p[1] - a[1]) * (b[0] - a[0])


ax, ay, bx, by = map(int, input().split())
cx, cy, dx, dy = map(int, input().split())
a, b, c, d = points = [(ax, ay), (bx, by), (cx, cy), (dx, dy)]
turn = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
if turn:
    t = Fraction((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx), turn)
    points.append((ax + t * (bx - ax), ay + t * (by - ay)))
print("YES" if any(on(p, a, b) and on(p, c, d) for p in points) else "NO")
