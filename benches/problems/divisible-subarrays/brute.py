n, k = map(int, input().split())
a = list(map(int, input().split()))
print(sum(sum(a[l:r]) % k == 0 for l in range(n) for r in range(l + 1, n + 1)))
