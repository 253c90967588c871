times = []
for line in range(1, int(input()) + 1):
    time, announced = map(int, input().split())
    times.append(time)
    if sum(other <= time for other in times) != announced:
        print(line)
        break
else:
    print("OK")
