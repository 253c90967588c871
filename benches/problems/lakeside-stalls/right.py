def along(row):
    free, best = 0, 0
    for x in row:
        free, best = best, max(best, free + x)
    return best


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    print(max(along(a[1:]), a[0] + along(a[2:-1])))
