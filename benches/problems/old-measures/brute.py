light = {input(): 1}
for _ in range(int(input())):
    name, _, k, unit = input().split()
    if unit in light and light[unit] <= 10**9 // int(k):
        light[name] = light[unit] * int(k)
    print(light.get(name, "too heavy"))
