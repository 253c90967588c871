h, w = map(int, input().split())
w += 2
grid = "#" * w + "".join("#" + input() + "#" for _ in range(h)) + "#" * w


def spread(starts, allowed):
    time = [-1] * len(grid)
    for p in starts:
        time[p] = 0
    queue = list(starts)
    for p in queue:
        for q in p - 1, p + 1, p - w, p + w:
            if grid[q] != "#" and time[q] < 0 and allowed(q, time[p] + 1):
                time[q] = time[p] + 1
                queue.append(q)
    return time


springs = [p for p, c in enumerate(grid) if c == "W"]
wet = spread(springs, lambda p, t: True)
walk = spread([grid.index("M")], lambda p, t: wet[p] < 0 or t < wet[p])
print(min((t for t, c in zip(walk, grid) if c == "E" and t >= 0), default="trapped"))
