s = input()
while True:
    for i in range(len(s) - 1):
        if s[i] == s[i + 1]:
            s = s[:i] + s[i + 2:]
            break
    else:
        break
print(s or "-")
