VALUES = dict(zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10)))
input()
print(sum(VALUES.get(word, 0) for word in input().split()))
