for _ in range(int(input())):
    n, k = map(int, input().split())
    people, day = 1, 0
    while people < n:
        people *= k
        day += 1
    print(day)
