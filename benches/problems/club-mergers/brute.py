n, q = map(int, input().split())
club = list(range(n + 1))
for _ in range(q):
    op, *who = input().split()
    ids = [club[int(v)] for v in who]
    if op == "size":
        print(club.count(ids[0]))
    else:
        club = [ids[0] if c == ids[1] else c for c in club]
