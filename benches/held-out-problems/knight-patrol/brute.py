squares = [tuple(map(int, input().split())) for _ in range(int(input()))]
steps = zip(squares, squares[1:] + squares[:1])
is_cycle = all(sorted((abs(a - c), abs(b - d))) == [1, 2] for (a, b), (c, d) in steps)
print("Yes" if is_cycle and len(set(squares)) == len(squares) else "No")
