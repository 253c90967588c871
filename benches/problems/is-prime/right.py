def passes(x, base):
    odd = x - 1
    while odd % 2 == 0:
        odd //= 2
        if pow(base, odd, x) == x - 1:
            return True
    return pow(base, odd, x) == 1


BASES = [2, 3, 5, 7, 11, 13, 17, 19, 23]
for _ in range(int(input())):
    x = int(input())
    prime = x in BASES or x > 1 and all(passes(x, base) for base in BASES)
    print("prime" if prime else "not prime")
