text = input()
factors = {"(": 2, "[": 3, "{": 5}
product, total = 1, 0
open_factors = []
for index, bracket in enumerate(text):
    if bracket in factors:
        open_factors.append(factors[bracket])
        product *= factors[bracket]
    else:
        if text[index - 1] in factors:
            total += product
        product //= open_factors.pop()
print(total % 1000000007)
