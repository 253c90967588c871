h, w = map(int, input().split())
g = [input() for _ in range(h)]
water = {(r, c) for r in range(h) for c in range(w) if g[r][c] == "."}
lakes = set()
for cell in water:
    body = {cell}
    while True:
        more = {p for r, c in body for p in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]} & water
        if more <= body:
            break
        body |= more
    if all(0 < r < h - 1 and 0 < c < w - 1 for r, c in body):
        lakes.add(frozenset(body))
print(len(lakes), sum(map(len, lakes)))
