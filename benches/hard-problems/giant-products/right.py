values = [int(input()) for _ in range(int(input()))]


def get_key(value):
    return value


counts = {}
for value in values:
    counts[get_key(value)] = counts.get(get_key(value), 0) + 1
keys = [get_key(value) for value in values]
print(sum(counts.get(get_key(a * b), 0) for a in keys for b in keys))
