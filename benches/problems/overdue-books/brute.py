from calendar import monthrange

for _ in range(int(input())):
    (y, m, d), back = (tuple(map(int, text.split("-"))) for text in input().split())
    late = 0
    while (y, m, d) != back:
        late += 1
        d += 1
        if d > 28 and d > monthrange(y, m)[1]:
            m, d = m + 1, 1
        if m > 12:
            y, m = y + 1, 1
    print(late)
