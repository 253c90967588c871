input()
magnets = input().split()
magnets.sort(key=lambda s: (s * 20)[:20], reverse=True)
print("".join(magnets).lstrip("0") or "0")
