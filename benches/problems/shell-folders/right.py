path = []
for _ in range(int(input())):
    words = input().split()
    if words[0] == "cd":
        path.append(words[1])
    elif words[0] == "up":
        if path: path.pop()
    elif words[0] == "root":
        path = []
    else:
        print("/" + "".join(name + "/" for name in path))
