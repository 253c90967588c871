n = int(input())
rows = [input() for _ in range(n - 1)]
order = []
for player in range(n):
    beaten = [index for index, other in enumerate(order) if rows[other][player - other - 1] == "0"]
    order.insert(beaten[0] if beaten else player, player)
print(*(player + 1 for player in order))
