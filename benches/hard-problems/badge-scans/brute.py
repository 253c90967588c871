input()
badges = input().split()
print(*(badges[:i].count(badge) for i, badge in enumerate(badges)))
