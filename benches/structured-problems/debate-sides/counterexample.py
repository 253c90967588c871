print("3 5\n1 2\n2 3\n1 3\n1 3\n1 3")
