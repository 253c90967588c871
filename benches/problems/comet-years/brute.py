from itertools import combinations
from math import lcm

k, y = map(int, input().split())
p = list(map(int, input().split()))
total = 0
for size in range(1, k + 1):
    for group in combinations(p, size):
        total += (-1) ** (size + 1) * (y // lcm(*group))
print(total)
