n, capacity = map(int, input().split())
weights = sorted(map(int, input().split()), reverse=True)


def can_load(index, loads):
    if index == n:
        return True
    candidates = sorted({load for load in loads if load + weights[index] <= capacity})
    for load in candidates:
        next_loads = loads.copy()
        next_loads[loads.index(load)] += weights[index]
        if can_load(index + 1, next_loads):
            return True
    return False


trip_count = -(-sum(weights) // capacity)
while not can_load(0, [0] * trip_count):
    trip_count += 1
print(trip_count)
