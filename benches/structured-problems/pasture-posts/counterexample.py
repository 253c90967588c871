print("3\n0 0\n2 0\n0 2\n1\n0 1")
