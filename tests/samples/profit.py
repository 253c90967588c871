input()
prices = list(map(int, input().split()))
print(max(sell - buy for day, buy in enumerate(prices) for sell in prices[day:]))
