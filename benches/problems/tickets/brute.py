input()
prices = list(map(int, input().split()))
for offer in map(int, input().split()):
    price = max((p for p in prices if p <= offer), default=-1)
    print(price)
    if price > 0:
        prices.remove(price)
