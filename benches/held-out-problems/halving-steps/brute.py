for _ in range(int(input())):
    x, step_count = int(input()), 0
    while x > 1:
        x = x + 1 if x % 2 else x // 2
        step_count += 1
    print(step_count)
