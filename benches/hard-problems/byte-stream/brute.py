input()
try:
    print(len(bytes(map(int, input().split())).decode("utf-8")))
except UnicodeDecodeError:
    print("invalid")
