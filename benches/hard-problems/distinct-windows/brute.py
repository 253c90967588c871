from bisect import bisect_left

n, k = map(int, input().split())
text = input()
windows = []
for start in range(n - k + 1):
    window = "".join(text[start + i] for i in range(k))
    index = bisect_left(windows, window)
    if windows[index : index + 1] != [window]:
        windows.insert(index, window)
print(len(windows))
