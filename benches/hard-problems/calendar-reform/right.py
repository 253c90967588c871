year, month, day = map(int, input().split())
is_julian = (year, month, day) <= (1752, 9, 2)
if month < 3:
    year -= 1
    month += 12
total = 365 * year + year // 4 + (153 * (month - 3) + 2) // 5 + day - 307
if not is_julian:
    total += year // 400 - year // 100 + 2
print(total)
