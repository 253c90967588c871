from math import isqrt

while n := int(input()):
    m = 1
    while isqrt(n * m) ** 2 != n * m:
        m += 1
    print(m)
