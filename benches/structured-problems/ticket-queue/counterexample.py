print("3 3\npush 2\npush 3\npush 1")
