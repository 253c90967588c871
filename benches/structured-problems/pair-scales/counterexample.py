print("3\n2 1 1")
