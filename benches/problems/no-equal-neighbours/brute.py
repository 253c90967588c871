from itertools import permutations

print(next("".join(p) for p in permutations(input()) if all(a != b for a, b in zip(p, p[1:]))))
