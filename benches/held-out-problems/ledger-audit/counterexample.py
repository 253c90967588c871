n = 200000
print(n)
for line in range(1, n + 1):
    print(1, line)
