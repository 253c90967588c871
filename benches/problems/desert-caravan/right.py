from heapq import heappop, heappush

n, d, reach = map(int, input().split())
places = [*map(int, input().split()), d]
amounts = [*map(int, input().split()), 0]
passed, stops = [], 0
for x, a in zip(places, amounts):
    while reach < x and passed:
        reach -= heappop(passed)
        stops += 1
    if reach < x:
        stops = -1
        break
    heappush(passed, -a)
print(stops)
