for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    if sum(a) % n:
        print(-1)
    else:
        print(sum(abs(sum(a[:i]) - sum(a) // n * i) for i in range(n)))
