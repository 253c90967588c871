code = "1" * 9 + "0" + "1" * 8 + "00" + "1" * 8
print(len(code))
print(code)
