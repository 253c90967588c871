n = int(input())
upstream = [[] for _ in range(n)]
for v, p in enumerate(map(int, input().split()), 1):
    upstream[p - 1].append(v)
sacks = list(map(int, input().split()))


def gather(v):
    for u in upstream[v]:
        sacks[v] += sacks[u]
    return sacks[v]


for v in reversed(range(n)): gather(v)
print(*sacks)
