_, q = map(int, input().split())
scores = list(map(int, input().split()))
for _ in range(q):
    query = int(input())
    print(1 + sum(score > query for score in scores))
