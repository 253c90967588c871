import sys

n = int(input())
posts = [tuple(map(int, input().split())) for _ in range(n)]


def cross(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


if len(set(posts)) < n:
    sys.exit(43)
edges = [(posts[i - 1], posts[i]) for i in range(n)]
for a, b in edges:
    for c, d in edges:
        touches = cross(a, b, c) == 0 and min(a, b) < c < max(a, b)
        crosses = cross(a, b, c) * cross(a, b, d) < 0 and cross(c, d, a) * cross(c, d, b) < 0
        if touches or crosses:
            sys.exit(43)
sys.exit(42)
