n, m = map(int, input().split())
onward = list(range(n + 2))
taken = []
for hook in map(int, input().split()):
    while onward[hook] != hook:
        onward[hook] = onward[onward[hook]]
        hook = onward[hook]
    if hook > n:
        taken.append("floor")
    else:
        taken.append(str(hook))
        onward[hook] = onward[hook + 1]
print("\n".join(taken))
