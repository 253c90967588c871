a, b, n = map(int, input().split())
for y in range(n // b + 1):
    if (n - y * b) % a == 0:
        print((n - y * b) // a, y)
        break
else:
    print(-1)
