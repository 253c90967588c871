import sys

n, m = map(int, input().split())
teams = {input() for _ in range(n)}
for _ in range(m):
    home, away, _ = input().split()
    if home == away or home not in teams or away not in teams:
        sys.exit("a match needs two different listed teams")
