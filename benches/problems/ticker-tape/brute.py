n, k = map(int, input().split())
s = input()
shift = next(d for d in range(1, n + 1) if s.startswith(s[d:]))
print(n + (k - 1) * shift)
