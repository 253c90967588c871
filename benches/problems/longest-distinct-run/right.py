n = int(input())
last = {}
start = best = 0
for i, song in enumerate(input().split()):
    if song in last:
        start = max(start, last[song] + 1)
    last[song] = i
    best = max(best, i - start + 1)
print(best)
