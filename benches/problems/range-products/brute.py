from math import prod

n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    l, r = map(int, input().split())
    print(prod(a[l - 1:r]) % 998244353)
