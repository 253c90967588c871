n = 10000
print(n)
print(*range(1, n + 1))
