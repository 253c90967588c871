n = int(input())
a = input().split()
print(max(r - l for l in range(n) for r in range(l + 1, n + 1) if len(set(a[l:r])) == r - l))
