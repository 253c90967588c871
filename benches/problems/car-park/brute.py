day, night = map(int, input().split())
for _ in range(int(input())):
    now, end = (tuple(map(int, t.split(":"))) for t in input().split())
    owed = 0
    while True:
        h, m = now
        owed += day if 8 <= h < 20 else night
        now = (h, m + 1) if m < 59 else ((h + 1) % 24, 0)
        if now == end:
            break
    print(owed)
