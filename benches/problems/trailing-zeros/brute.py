from math import factorial

n, b = map(int, input().split())
value = factorial(n)
zeros = 0
while value % b == 0:
    value //= b
    zeros += 1
print(zeros)
