def walk(r, c, path):
    if not (0 <= r < h and 0 <= c < w) or g[r][c] == "#" or (r, c) in path:
        return float("inf")
    if g[r][c] == "T":
        return len(path)
    path = path | {(r, c)}
    return min(walk(r + 1, c, path), walk(r - 1, c, path), walk(r, c + 1, path), walk(r, c - 1, path))


h, w = map(int, input().split())
g = [input() for _ in range(h)]
steps = walk(*divmod("".join(g).index("S"), w), set())
print(-1 if steps == float("inf") else steps)
