# The middle element of every remaining range is its maximum.
n = 300000
heights = list(range(1, n + 1))
for i in range(2, n):
    heights[i], heights[i // 2] = heights[i // 2], heights[i]
print(n)
print(*heights)
