input()
seen = [0] * 100
pairs = 0
for text in input().split():
    cents = round(float(text) * 100)
    pairs += seen[-cents % 100]
    seen[cents % 100] += 1
print(pairs)
