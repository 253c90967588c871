from fractions import Fraction

n, money = map(Fraction, input().split())
price = sorted(map(Fraction, input().split()))
print(max(k for k in range(len(price) + 1) if sum(price[:k]) <= money))
