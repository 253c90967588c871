a, b = map(int, input().split())
r, s = map(int, input().split())
print((r * b * pow(b, -1, a) + s * a * pow(a, -1, b)) % (a * b))
