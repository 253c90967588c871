from itertools import combinations

n, limit = map(int, input().split())
w = list(map(int, input().split()))
for size in range(1, n + 1):
    for bags in combinations(range(n), size):
        total = sum(w[i] for i in bags)
        if total <= limit <= 2 * total:
            print(size)
            print(*(i + 1 for i in bags))
            raise SystemExit
print(-1)
