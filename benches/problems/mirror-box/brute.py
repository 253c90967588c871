h, w, r = map(int, input().split())
g = [input() for _ in range(h)]
turn = {".": dict(zip("RLUD", "RLUD")), "S": dict(zip("RLUD", "UDRL")), "B": dict(zip("RLUD", "DULR"))}
c, way = 1, "R"
while 1 <= r <= h and 1 <= c <= w:
    last = r, c
    way = turn[g[r - 1][c - 1]][way]
    r += (way == "D") - (way == "U")
    c += (way == "R") - (way == "L")
print(*last)
