print(f"2 2\nset 1 2 {0x3F3F3F3F}\nget 1")
