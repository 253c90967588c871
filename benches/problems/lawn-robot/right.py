x, y = map(int, input().split())
path = [(0, 0)]
for c in input():
    a, b = path[-1]
    path.append((a + (c == "E") - (c == "W"), b + (c == "N") - (c == "S")))
dx, dy = path.pop()
found = False
for a, b in path:
    laps = (x - a) // dx if dx else (y - b) // dy if dy else 0
    if laps >= 0 and (a + laps * dx, b + laps * dy) == (x, y):
        found = True
print("Yes" if found else "No")
