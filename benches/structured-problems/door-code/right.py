def is_substring(text):
    print("?", text, flush=True)
    return input() == "1"


n = int(input())
known = ""
while len(known) < n:
    if is_substring(known + "0"):
        known += "0"
    elif is_substring(known + "1"):
        known += "1"
    else:
        break
while len(known) < n:
    known = ("0" if is_substring("0" + known) else "1") + known
print("!", known)
