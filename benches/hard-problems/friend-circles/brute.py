n, m = map(int, input().split())
lower_neighbor_counts = [0] * n
for _ in range(m):
    lower_neighbor_counts[max(map(int, input().split())) - 1] += 1
print(sum(2**count for count in lower_neighbor_counts) % 1000000007)
