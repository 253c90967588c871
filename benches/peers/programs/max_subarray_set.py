"""A solution to benches/problems/max-subarray that uses a set."""
count = int(input())
values = list(map(int, input().split()))
print(max({sum(values[start:end]) for end in range(count + 1) for start in range(end)}))
