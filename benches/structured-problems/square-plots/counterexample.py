print(10**40, 0)
