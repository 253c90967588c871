input()
heights = sorted(map(int, input().split()))
print(min(b - a for a, b in zip(heights, heights[1:])))
