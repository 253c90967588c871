def fill(start):
    stack = [start]
    while stack:
        r, c = stack.pop()
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in floor:
                floor.remove(near)
                stack.append(near)


h, w = map(int, input().split())
floor = {(r, c) for r in range(h) for c, cell in enumerate(input()) if cell == "."}
rooms = 0
while floor:
    fill(floor.pop())
    rooms += 1
print(rooms)
