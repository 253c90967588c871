from math import factorial

n = int(input())
order_count = factorial(n)
pending = [list(map(int, input().split()))]
while pending:
    keys = pending.pop()
    if keys:
        order_count //= len(keys)
        pending += [[x for x in keys if x < keys[0]], [x for x in keys if x > keys[0]]]
print(order_count % 1000000007)
