h, w = map(int, input().split())
cell = {(r, c): ch for r in range(h) for c, ch in enumerate(input()) if ch != "#"}
reached = {p for p in cell if cell[p] == "F"}
moves = 0
while not any(cell[p] == "P" for p in reached):
    more = set(reached)
    for r, c in reached:
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            y, x = r, c
            while (y, x) in cell:
                more.add((y, x))
                y, x = y + dr, x + dc
    if more == reached:
        moves = -1
        break
    reached = more
    moves += 1
print(moves)
