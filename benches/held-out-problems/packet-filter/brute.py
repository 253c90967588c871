a, b, c, d = map(int, input().split())
if a == 10 or (a == 172 and 16 <= b <= 31) or (a, b) == (192, 168):
    print("private")
elif (a, b, c) in [(192, 0, 2), (198, 51, 100), (203, 0, 113)]:
    print("gateway" if d in (1, 2, 3) else "example")
else:
    print("public")
