print("3\n10\n1")
