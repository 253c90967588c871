from math import isqrt

l, r = map(int, input().split())
print(sum(isqrt(x) ** 2 == x for x in range(l, r + 1)))
