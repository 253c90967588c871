n = 40
print(n)
for l in range(1, n + 1):
    print(l, 2 * n + 1 - l)
