print(2, 1, 2)
