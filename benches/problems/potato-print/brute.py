for _ in range(int(input())):
    h, w = map(int, input().split())
    g = [input() for _ in range(h)]
    ink = {(r, c) for r in range(h) for c in range(w) if g[r][c] == "x"}
    made = set()
    for r, c in ink:
        square = {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)}
        if square <= ink:
            made |= square
    print("Yes" if made == ink else "No")
