from fractions import Fraction
from itertools import product

n, q = input().split()
n, q = int(n), Fraction(q)
bottles = []
for _ in range(n):
    v, p = input().split()
    bottles.append((int(v), Fraction(p)))

# Some best mixture uses at most one bottle in part.
best = 0
for used in product([0, 1], repeat=n):
    litres = sum(v for (v, p), u in zip(bottles, used) if u)
    spare = sum(v * (p - q) for (v, p), u in zip(bottles, used) if u)
    if spare < 0:
        continue
    best = max(best, litres)
    for (v, p), u in zip(bottles, used):
        if not u and p < q:
            best = max(best, litres + min(v, spare / (q - p)))
print(f"{float(best):.9f}")
