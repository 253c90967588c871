from decimal import Decimal
from itertools import combinations

input()
prices = [Decimal(text) for text in input().split()]
print(sum((a + b) % 1 == 0 for a, b in combinations(prices, 2)))
