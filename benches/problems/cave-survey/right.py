import sys

sys.setrecursionlimit(2 * 10**5)
n = int(sys.stdin.readline())
adj = [[] for _ in range(n + 1)]
total = 0
for _ in range(n - 1):
    a, b, w = map(int, sys.stdin.readline().split())
    adj[a].append((b, w))
    adj[b].append((a, w))
    total += w


def deepest(v, parent):
    best = 0
    for to, w in adj[v]:
        if to != parent:
            best = max(best, w + deepest(to, v))
    return best


print(2 * total - deepest(1, 0))
