from decimal import Decimal
from itertools import count

shown = int(Decimal(input()) * 1000)
for guests in count(1):
    if any((stars * 10000 // guests + 5) // 10 == shown for stars in range(guests, 5 * guests + 1)):
        print(guests)
        break
