n, q = map(int, input().split())
s = list(input())
for _ in range(q):
    kind, a, b = input().split()
    if kind == "1":
        s[int(a) - 1] = b
    else:
        part = s[int(a) - 1 : int(b)]
        print("YES" if sum(part.count(c) % 2 for c in set(part)) <= 1 else "NO")
