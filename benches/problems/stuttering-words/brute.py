MOD = 10**9 + 7
n, k = map(int, input().split())
without, having = k, 0
for _ in range(n - 1):
    without, having = without * (k - 1) % MOD, (having * k + without) % MOD
print(having)
