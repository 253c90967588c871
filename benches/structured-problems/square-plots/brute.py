def count_squares(limit):
    root = 0
    for bit in reversed(range(170)):
        if (root + 2**bit) ** 2 <= limit:
            root += 2**bit
    return root


low, width = map(int, input().split())
print(count_squares(low + width) - count_squares(low - 1))
