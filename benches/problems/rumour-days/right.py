import math


def days(n, k):
    d = 0
    while k**d < n:
        d += 1
    return d


for _ in range(int(input())):
    n, k = map(int, input().split())
    print(days(n, k))
