from itertools import combinations

n, d, f = map(int, input().split())
wells = list(zip(map(int, input().split()), map(int, input().split())))


def arrives(chosen):
    reach = f
    for x, a in chosen:
        if x <= reach:
            reach += a
    return reach >= d


print(next((k for k in range(n + 1) if any(map(arrives, combinations(wells, k)))), -1))
