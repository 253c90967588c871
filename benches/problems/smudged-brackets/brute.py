from itertools import product

s = input()
for choice in product(*[")(" if c == "?" else c for c in s]):
    text = rest = "".join(choice)
    while "()" in rest:
        rest = rest.replace("()", "")
    if not rest:
        print(text)
        break
else:
    print("impossible")
