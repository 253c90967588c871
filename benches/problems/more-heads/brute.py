from itertools import product
from math import prod

n = int(input())
p = list(map(float, input().split()))
total = 0
for heads in product([0, 1], repeat=n):
    if 2 * sum(heads) > n:
        total += prod(x if head else 1 - x for x, head in zip(p, heads))
print(f"{total:.12f}")
