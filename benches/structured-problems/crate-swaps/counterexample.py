print("4\n2 3 4 1")
