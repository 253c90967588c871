p = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(sum(ax * by - ay * bx for (ax, ay), (bx, by) in zip(p, p[1:] + p[:1])))
