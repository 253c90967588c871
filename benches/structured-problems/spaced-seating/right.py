n = int(input())
odd_values, even_values = range(1, n + 1, 2), range(2, n + 1, 2)
if n in (2, 3):
    print(-1)
else:
    print(*even_values, *odd_values)
