x, op, y = input().split()
print(int(x) + int(y) if op == "add" else int(x) - int(y))
