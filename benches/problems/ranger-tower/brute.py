trees = [tuple(map(int, input().split())) for _ in range(int(input()))]


def hidden(x, y):
    return any(a * y == b * x and 0 < a * x + b * y < x * x + y * y for a, b in trees)


print(sum(not hidden(x, y) for x, y in trees))
