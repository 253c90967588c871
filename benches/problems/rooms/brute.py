h, w = map(int, input().split())
g = [input() for _ in range(h)]
room = {(r, c): (r, c) for r in range(h) for c in range(w) if g[r][c] == "."}
for _ in range(len(room)):
    for r, c in room:
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in room:
                room[r, c] = min(room[r, c], room[near])
print(len(set(room.values())))
