print("2\n1 -2")
