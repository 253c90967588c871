print(41, 40 * 39 // 2)
for u in range(1, 41):
    for v in range(u + 1, 41):
        print(u, v)
