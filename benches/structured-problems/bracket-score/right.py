MOD = 1000000007
FACTORS = {")": 2, "]": 3, "}": 5}
scores, previous = [0], ""
for bracket in input():
    if bracket in FACTORS:
        content = scores.pop()
        if previous not in FACTORS:
            content = 1
        scores[-1] = (scores[-1] + content * FACTORS[bracket]) % MOD
    else:
        scores.append(0)
    previous = bracket
print(scores[0])
