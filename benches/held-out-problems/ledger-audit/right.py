import sys

n, *numbers = map(int, sys.stdin.buffer.read().split())
deposits, balances = numbers[::2], numbers[1::2]
total = 0
for index in range(n):
    total += deposits[index]
    if total != balances[index]:
        print(index + 1)
        break
else:
    print("OK")
