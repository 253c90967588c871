print("2\n1 1\n2 1")
