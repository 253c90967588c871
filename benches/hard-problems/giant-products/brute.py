values = [int(input()) for _ in range(int(input()))]
print(sum(values.count(a * b) for a in values for b in values))
