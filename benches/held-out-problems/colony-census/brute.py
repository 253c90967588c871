r, n = map(int, input().split())
total, power = 0, 1
for bit in bin(n)[2:]:
    total, power = total * (1 + power), power * power
    if bit == "1":
        total, power = total + power, power * r
    total, power = total % 754974721, power % 754974721
print(total)
