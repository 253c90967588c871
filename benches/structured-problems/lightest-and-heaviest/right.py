def is_lighter(i, j):
    print("?", i, j, flush=True)
    return input() == "<"


n = int(input())
lightest = heaviest = n
for i in range(1, n, 2):
    light, heavy = (i, i + 1) if is_lighter(i, i + 1) else (i + 1, i)
    if is_lighter(light, lightest):
        lightest = light
    if is_lighter(heaviest, heavy):
        heaviest = heavy
print("!", lightest, heaviest)
