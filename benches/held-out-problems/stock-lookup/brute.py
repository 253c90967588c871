input()
stock = set(input().split())
print(sum(code in stock for code in input().split()))
