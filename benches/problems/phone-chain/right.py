import sys


def minutes(v):
    times = []
    for child in staff[v]:
        times.append(minutes(child))
    times.sort(reverse=True)
    return max((t + i for i, t in enumerate(times, 1)), default=0)


n = int(input())
staff = [[] for _ in range(n + 1)]
for v, boss in enumerate(map(int, input().split()), 2):
    staff[boss].append(v)
sys.setrecursionlimit(2 * 10**5)
print(minutes(1))
