shown = round(float(input()) * 1000)
guests = 1
while True:
    stars = -(-(2 * shown - 1) * guests // 2000)
    if 2000 * stars < (2 * shown + 1) * guests:
        break
    guests += 1
print(guests)
