import sys

for number, line in enumerate(sys.stdin, 1):
    print(f"Case #{number}:")
    for row in ("abd abce bcf", "adeg bdefh cefi", "dgh eghi fhi"):
        print(*(sum(map(line.count, near)) % 10 for near in row.split()))
