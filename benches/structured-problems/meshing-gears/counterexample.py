print("5 2\n3 0")
