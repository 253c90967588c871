n, l, r, m = map(int, input().split())
wet = {int(input()) for _ in range(m)}
ways = [1] + [0] * n
for i in range(1, n + 1):
    if i not in wet:
        ways[i] = sum(ways[i - hop] for hop in range(l, min(r, i) + 1))
print(ways[n] % (10**9 + 7))
