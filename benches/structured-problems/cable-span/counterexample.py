print("4\n1 2 3\n1 3 1\n1 4 2")
