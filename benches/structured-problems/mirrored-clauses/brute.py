text = input()
while ")" in text:
    end = text.index(")")
    start = text.rindex("(", 0, end)
    text = text[:start] + text[start + 1 : end][::-1] + text[end + 1 :]
print(f"|{text}|")
