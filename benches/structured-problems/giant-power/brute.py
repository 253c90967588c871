print(pow(int(input()), int(input()), 1000003))
