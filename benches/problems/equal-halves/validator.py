import sys

input()
weights = list(map(int, input().split()))
sums = 1
for weight in weights:
    sums |= sums << weight
half, odd = divmod(sum(weights), 2)
sys.exit(42 if not odd and sums >> half & 1 else 43)
