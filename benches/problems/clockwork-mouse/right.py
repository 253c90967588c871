STEP = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
route = input()
x, y = map(int, input().split())
dx = route.count("E") - route.count("W")
dy = route.count("N") - route.count("S")
times = []
for i, letter in enumerate(route):
    laps = x // dx if dx else y // dy if dy else 0
    if laps >= 0 and (laps * dx, laps * dy) == (x, y):
        times.append(laps * len(route) + i)
    x -= STEP[letter][0]
    y -= STEP[letter][1]
print(min(times) if times else "never")
