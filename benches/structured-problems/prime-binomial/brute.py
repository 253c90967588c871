from math import comb

n, k, p = map(int, input().split())
result = 1
while n > 0:
    result = result * comb(n % p, k % p) % p
    n, k = n // p, k // p
print(result)
