from functools import cache

n, m = map(int, input().split())
excluded = [{v} for v in range(n)]
for _ in range(m):
    u, v = map(int, input().split())
    excluded[u - 1].add(v - 1)
    excluded[v - 1].add(u - 1)


@cache
def count_members(remaining):
    if not remaining:
        return 0
    degrees = {v: len(excluded[v] & remaining) for v in remaining}
    pivot = min(sorted(remaining), key=degrees.get)
    candidates = excluded[pivot] & remaining
    return 1 + max(count_members(remaining - excluded[v]) for v in candidates)


print(count_members(frozenset(range(n))))
