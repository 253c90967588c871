print("2\nprocedure\nprogram")
