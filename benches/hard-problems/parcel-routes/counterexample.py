# The distance of one hub decreases k times, and the hub has k outgoing edges.
k = 99999
hub = k + 2
print(2 * k + 2, 3 * k)
for i in range(1, k + 1):
    print(1, i + 1, i)
    print(i + 1, hub, 10**6 - 2 * i)
    print(hub, hub + i, 1)
