print(3)
print(500000000, 424844033)
print(1, 1)
print(1, 1)
