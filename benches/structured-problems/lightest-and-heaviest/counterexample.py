print("3\n1 3 2")
