# libstdc++ uses 42043 buckets for 20,754 to 42,043 keys.
n, q = 23000, 200000
print(n, q)
print(*(42043 * i for i in range(1, n + 1)))
print(*[42043 * (n + 1)] * q)
