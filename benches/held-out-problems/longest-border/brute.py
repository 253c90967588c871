text = input()
print(next(length for length in reversed(range(len(text))) if text.endswith(text[:length])))
