input()
last_index, total = {}, 0
for index, value in enumerate(input().split()):
    total += index - last_index.get(value, index)
    last_index[value] = index
print(total)
