n = int(input())
a = list(map(int, input().split()))


def best(i, purse):
    if i == n:
        return 0
    fairs = best(i + 1, purse)
    if purse + a[i] >= 0:
        fairs = max(fairs, 1 + best(i + 1, purse + a[i]))
    return fairs


print(best(0, 0))
