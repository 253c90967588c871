import sys

h, w, k = map(int, input().split())
g = [input() for _ in range(h)]
seen, todo = set(), [(0, 0)]
while todo:
    r, c = todo.pop()
    if 0 <= r < h and 0 <= c < w and g[r][c] == "." and (r, c) not in seen:
        seen.add((r, c))
        todo += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
if (h - 1, w - 1) not in seen:
    sys.exit("the trip cannot be made")
