acts = sorted(tuple(map(int, input().split())) for _ in range(int(input())))


def most(i, a, b):
    if i == len(acts):
        return 0
    s, e = acts[i]
    best = most(i + 1, a, b)
    if a <= s:
        best = max(best, 1 + most(i + 1, e, b))
    if b <= s:
        best = max(best, 1 + most(i + 1, a, e))
    return best


print(most(0, 0, 0))
