time, half = input().split()
h, m = map(int, time.split(":"))
input()
now = h % 12 * 60 + m + (720 if half == "PM" else 0)
now = (now + sum(map(int, input().split()))) % 1440
half = "PM" if now >= 720 else "AM"
h, m = divmod(now % 720, 60)
print(f"{h or 12:02d}:{m:02d} {half}")
