print("1\nforty")
