n = int(input())
tiles = [tuple(map(int, input().split())) for _ in range(n)]
adj = [[] for _ in range(19)]
for i, (a, b) in enumerate(tiles):
    adj[a].append((b, i))
    adj[b].append((a, i))
odd = [v for v in range(19) if len(adj[v]) % 2]
end = min(odd, default=None)
stack = [end if end is not None else tiles[0][0]]
used, path = [False] * n, []
while stack:
    if adj[stack[-1]]:
        to, i = adj[stack[-1]].pop()
        if not used[i]:
            used[i] = True
            stack.append(to)
    else:
        path.append(stack.pop())
if len(odd) > 2 or len(path) != n + 1:
    print("impossible")
else:
    for a, b in zip(path, path[1:]):
        print(a, b)
