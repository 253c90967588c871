print(10**1000)
print(1)
