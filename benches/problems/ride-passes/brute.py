n, m, a, b = map(int, input().split())
print(min(passes * b + max(0, n - passes * m) * a for passes in range(n + 1)))
