n, k = map(int, input().split())
a = list(map(int, input().split()))
print(min(max(abs(x - y) for x in a[l:l + k] for y in a[l:l + k]) for l in range(n - k + 1)))
