n = 50000
print(n, n)
for row in range(1, n + 1):
    print(row, n + 1 - row)
