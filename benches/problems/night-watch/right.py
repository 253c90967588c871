def minutes(text):
    return int(text[:2]) * 60 + int(text[3:])


shifts = []
for _ in range(int(input())):
    a, b = map(minutes, input().split())
    if a < b:
        shifts.append((a, b))
    else:
        shifts += [(a, 1440), (0, b)]
shifts.sort()
best, reach = 0, shifts[0][0]
for a, b in shifts:
    best = max(best, a - reach)
    reach = max(reach, b)
print(max(best, shifts[0][0] + 1440 - reach))
