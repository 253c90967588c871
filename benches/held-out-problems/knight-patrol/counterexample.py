print("8\n1 1\n2 3\n3 1\n4 3\n5 1\n6 3\n7 1\n8 3")
