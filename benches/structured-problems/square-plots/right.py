import math


def count_squares(limit):
    return math.isqrt(limit)


low, width = map(int, input().split())
print(count_squares(low + width) - count_squares(low - 1))
