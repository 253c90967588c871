from decimal import Decimal

COINS = [1, 2, 5, 10, 20, 50, 100, 200]
fewest = [0]
while cents := int(Decimal(input()) * 100):
    while len(fewest) <= cents:
        fewest.append(1 + min(fewest[-c] for c in COINS if c <= len(fewest)))
    print(fewest[cents])
