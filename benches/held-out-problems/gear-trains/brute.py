from fractions import Fraction

input()
ratio = Fraction(1)
for value in input().split():
    ratio *= int(value)
for value in input().split():
    ratio /= int(value)
print("Yes" if ratio == 1 else "No")
