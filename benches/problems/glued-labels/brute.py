from itertools import permutations

words = [input() for _ in range(int(input()))]
print(min("".join(order) for order in permutations(words)))
