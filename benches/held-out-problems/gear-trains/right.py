def read_product():
    product = 1
    for value in map(int, input().split()):
        product = product * value
    return product


input()
print("Yes" if read_product() == read_product() else "No")
