n, t = map(int, input().split())
k = list(map(int, input().split()))
time = 0
while sum(time // x for x in k) < t:
    time += 1
print(time)
