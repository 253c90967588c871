# The level of one hub decreases k times, and the hub has k trails.
k = 49998
print(k + 2, 2 * k)
for i in range(1, k + 1):
    print(1, i + 1, i)
    print(i + 1, k + 2, 10**6 - i)
