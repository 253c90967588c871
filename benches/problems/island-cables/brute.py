n, m = map(int, input().split())
cables = [tuple(map(int, input().split())) for _ in range(m)]


def connected(kept):
    reached = {1}
    for _ in range(n):
        for a, b in kept:
            if a in reached or b in reached:
                reached |= {a, b}
    return len(reached) == n


print(sum(not connected(cables[:i] + cables[i + 1 :]) for i in range(m)))
