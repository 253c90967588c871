from collections import Counter

throws = [input().split() for _ in range(int(input()))]
final = Counter()
for name, points in throws:
    final[name] += int(points)
best = max(final.values())
now = Counter()
for name, points in throws:
    now[name] += int(points)
    if final[name] == best and now[name] >= best:
        print(name)
        break
