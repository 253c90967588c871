from itertools import combinations


def spans(chosen):
    reached = {1}
    for _ in range(n):
        for u, v, w in chosen:
            if u in reached or v in reached:
                reached |= {u, v}
    return len(reached) == n


n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
print(min(sum(e[2] for e in chosen) for chosen in combinations(edges, n - 1) if spans(chosen)))
