from fractions import Fraction

n, v = map(int, input().split())
tanks = [tuple(map(int, input().split())) for _ in range(n)]


def held(level):
    return sum(max(0, level - h) * w for h, w in tanks)


top = max(h for h, _ in tanks if held(h) <= v)
area = sum(w for h, w in tanks if h <= top)
print(f"{float(top + Fraction(v - held(top), area)):.9f}")
