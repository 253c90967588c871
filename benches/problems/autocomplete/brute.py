words = [input() for _ in range(int(input()))]
for _ in range(int(input())):
    typed = input()
    print(sum(word.startswith(typed) for word in words))
