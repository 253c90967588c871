print("2 1\n5 5\n5")
