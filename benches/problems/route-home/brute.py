from itertools import permutations

n, m = map(int, input().split())
edges = [set(map(int, input().split())) for _ in range(m)]
routes = ([1, *middle, n] for size in range(n - 1) for middle in permutations(range(2, n), size))
route = next(r for r in routes if all({a, b} in edges for a, b in zip(r, r[1:])))
print(len(route) - 1)
print(*route)
