sizes = [sum(map(int, input().split())) for _ in range(int(input()))]
total = 0
for skipped in range(len(sizes)):
    product = 1
    for size in sizes[:skipped] + sizes[skipped + 1 :]:
        product = product * size % 924844033
    total += product
print(total % 924844033)
