from itertools import permutations

n = int(input())
acrobats = [tuple(map(int, input().split())) for _ in range(n)]


def holds(order):
    load = 0
    for i in order:
        if load > acrobats[i][1]:
            return False
        load += acrobats[i][0]
    return True


order = next(filter(holds, permutations(range(n))), None)
print(" ".join(str(i + 1) for i in order) if order else "impossible")
