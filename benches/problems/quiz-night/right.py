total = {}
for _ in range(int(input())):
    team, points = input().split()
    total[team] = total.get(team, 0) + int(points)
table = sorted(total, key=lambda team: (-total[team], team))
place = 0
for i, team in enumerate(table):
    tied = i > 0 and total[team] == total[table[i - 1]]
    place = place if tied else i + 1
    print(place, team, total[team])
