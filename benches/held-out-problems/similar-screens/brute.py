from math import gcd

counts = {}
for _ in range(int(input())):
    width, height = map(int, input().split())
    ratio = width // gcd(width, height), height // gcd(width, height)
    counts[ratio] = counts.get(ratio, 0) + 1
print(sum(count * (count - 1) // 2 for count in counts.values()))
