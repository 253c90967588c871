def check_square(grid):
    if len({x for row in grid for x in row}) < 9:
        return False
    target = sum(grid[0])
    for i in range(3):
        if sum(grid[i]) != target:
            return False
        if sum(row[i] for row in grid) != target:
            return False
    if sum(grid[i][i] for i in range(3)) != target:
        return False
    return sum(grid[i][2 - i] for i in range(3)) == target


print("Yes" if check_square([list(map(int, input().split())) for _ in range(3)]) else "No")
