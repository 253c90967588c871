MONTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def day_number(text):
    y, m, d = map(int, text.split("-"))
    past = y - 1
    days = past * 365 + past // 4 - past // 100 + past // 400
    if m > 2 and y % 4 == 0 and (y % 100 != 0 or y % 400 == 0):
        days += 1
    return days + sum(MONTHS[: m - 1]) + d


for _ in range(int(input())):
    due, back = input().split()
    print(day_number(back) - day_number(due))
