n, m = map(int, input().split())
record = {input(): [0, 0] for _ in range(n)}
for _ in range(m):
    home, away, score = input().split()
    a, b = map(int, score.split("-"))
    for team, lead in (home, a - b), (away, b - a):
        record[team][0] += 3 if lead > 0 else 1 if lead == 0 else 0
        record[team][1] += lead
table = sorted(record, key=lambda team: (-record[team][0], -record[team][1], team))
place = 0
for i, team in enumerate(table):
    level = i > 0 and record[team] == record[table[i - 1]]
    place = place if level else i + 1
    print(place, team, record[team][0])
