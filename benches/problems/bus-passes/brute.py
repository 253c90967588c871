n, m = map(int, input().split())
days = list(map(int, input().split()))
kinds = [tuple(map(int, input().split())) for _ in range(m)]


def cost(left):
    if not left:
        return 0
    return min(c + cost([d for d in left if d > left[0] + w - 1]) for w, c in kinds)


print(cost(days))
