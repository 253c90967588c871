def best(i, difference):
    if i == n:
        return abs(difference)
    return min(best(i + 1, difference + w[i]), best(i + 1, difference - w[i]))


n = int(input())
w = list(map(int, input().split()))
print(best(0, 0))
