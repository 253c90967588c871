visits = []
for _ in range(int(input())):
    command, visitor = input().split()
    if command == "visit":
        visits.append(visitor)
    else:
        print(visits[::-1].index(visitor))
