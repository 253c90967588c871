intervals = [tuple(map(int, input().split())) for _ in range(int(input()))]
for l, r in intervals:
    print(sum(a < l and r < b for a, b in intervals))
