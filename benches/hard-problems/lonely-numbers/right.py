from collections import Counter

input()
counts = Counter(input().split())
print(sum(count == 1 for count in counts.values()))
