import math

n = int(input())
print((math.isqrt(8 * n + 1) - 1) // 2)
