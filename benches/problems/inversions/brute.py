n = int(input())
p = list(map(int, input().split()))
swaps = 0
while p != sorted(p):
    i = next(i for i in range(n - 1) if p[i] > p[i + 1])
    p[i], p[i + 1] = p[i + 1], p[i]
    swaps += 1
print(swaps)
