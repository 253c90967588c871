# Simulates the partitions: the first and the middle element of every range are its two smallest.
n = 300000
indices, durations = list(range(n)), [n] * n
for low in range(0, n - 4, 2):
    middle = (low + n - 1) // 2
    durations[indices[low]], durations[indices[middle]] = low + 1, low + 2
    indices[low + 1], indices[middle] = indices[middle], indices[low + 1]
print(n)
print(*durations)
