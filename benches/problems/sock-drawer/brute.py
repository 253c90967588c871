def best(socks):
    if not socks:
        return 0
    return min((socks[0] != socks[j]) + best(socks[1:j] + socks[j + 1:]) for j in range(1, len(socks)))


for _ in range(int(input())):
    input()
    print(best(input().split()))
