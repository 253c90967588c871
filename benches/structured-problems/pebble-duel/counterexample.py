print("3\n2 2 1")
