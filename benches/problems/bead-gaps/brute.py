from itertools import product

s = input()
for t in product(*("RGB" if c == "?" else c for c in s)):
    if all(t[i] != t[i - 1] for i in range(len(s))):
        print("".join(t))
        break
else:
    print(-1)
