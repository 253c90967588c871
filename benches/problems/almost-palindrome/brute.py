n = int(input())
s = input()
left = [s[:i] + s[i + 1:] for i in range(n + 1)]
print("YES" if any(t == t[::-1] for t in left) else "NO")
