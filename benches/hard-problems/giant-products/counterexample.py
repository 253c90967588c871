print(1)
print(2**127 - 1)
