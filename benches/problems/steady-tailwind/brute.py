n, t = map(int, input().split())
legs = [tuple(map(int, input().split())) for _ in range(n)]
least = min(s for _, s in legs)
# Newton's method climbs to the root from below, since the time is convex in the slowest speed.
v = 0.5 / t
for _ in range(200):
    excess = sum(d / (s - least + v) for d, s in legs) - t
    v += excess / sum(d / (s - least + v) ** 2 for d, s in legs)
print(f"{v - least:.9f}")
