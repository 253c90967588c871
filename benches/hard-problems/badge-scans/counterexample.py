# 85229 and 172933 are consecutive bucket counts in libstdc++.
n = 200000
print(n)
print(*(i * 85229 * 172933 for i in range(1, n + 1)))
