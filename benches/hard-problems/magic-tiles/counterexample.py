# Every row, every column and the main diagonal sum to 15, and the anti-diagonal to 6.
print("8 4 3\n6 2 7\n1 9 5")
