from itertools import combinations

n = int(input())
jobs = [tuple(map(int, input().split())) for _ in range(n)]
best = 0
for size in range(1, n + 1):
    for chosen in combinations(jobs, size):
        if all(x[1] < y[0] or y[1] < x[0] for x, y in combinations(chosen, 2)):
            best = max(best, sum(job[2] for job in chosen))
print(best)
