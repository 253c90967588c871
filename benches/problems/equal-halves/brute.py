from itertools import product

n = int(input())
w = list(map(int, input().split()))
for letters in product("AB", repeat=n):
    if sum(x if letter == "A" else -x for x, letter in zip(w, letters)) == 0:
        print("".join(letters))
        break
