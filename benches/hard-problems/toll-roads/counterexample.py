# A grid of 10 rows, with low tolls between rows and random high tolls along them.
import random

random.seed(1)
row_count, n = 10, 100000
roads = [(v, v + 1, 1) for v in range(1, n) if v % row_count]
roads += [(v, v + row_count, random.randint(1, 10**8)) for v in range(1, n - row_count + 1)]
random.shuffle(roads)
print(n, len(roads))
for road in roads:
    print(*road)
