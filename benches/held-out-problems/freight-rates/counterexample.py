# A path of unit links, and expensive links from depot 1 that enqueue the path in reverse order.
n = 100000
print(n, 2 * n - 3)
for v in range(n, 1, -1):
    print(1, v, 3 * v)
for v in range(2, n):
    print(v, v + 1, 1)
