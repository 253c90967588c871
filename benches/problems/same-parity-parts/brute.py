from functools import lru_cache


@lru_cache(None)
def split(n, k, first):
    if k == 0:
        return () if n == 0 else None
    for x in reversed(range(first, n + 1, 2)):
        rest = split(n - x, k - 1, first)
        if rest is not None:
            return (x,) + rest
    return None


for _ in range(int(input())):
    n, k = map(int, input().split())
    parts = split(n, k, 1) or split(n, k, 2)
    if parts:
        print("YES")
        print(*parts)
    else:
        print("NO")
