n = int(input())
points = [tuple(map(int, input().split())) for _ in range(n)]
distances = [[abs(x - a) + abs(y - b) for a, b in points] for x, y in points]
nearest = [sorted(range(n), key=row.__getitem__) for row in distances]
memo = {}


def finish_tour(u, visited):
    if (u, visited) not in memo:
        candidates = [v for v in nearest[u] if not visited >> v & 1]
        lengths = [distances[u][v] + finish_tour(v, visited | 1 << v) for v in candidates]
        memo[u, visited] = min(lengths, default=distances[u][0])
    return memo[u, visited]


print(finish_tour(0, 1))
