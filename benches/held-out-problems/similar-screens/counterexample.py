n = 70000
print(n)
for size in range(1, n + 1):
    print(2 * size, size)
