from itertools import combinations
from math import prod

for _ in range(int(input())):
    input()
    print(max(map(prod, combinations(map(int, input().split()), 5))))
