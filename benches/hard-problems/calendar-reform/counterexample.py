print(1752, 9, 2)
