n = 300000
print(n)
for line in range(1, n + 1):
    print(line, line)
