print(60, 900)
for u in range(1, 31):
    for v in range(31, 61):
        print(u, v)
