n, m = map(int, input().split())
neighbors = [[] for _ in range(n)]
for _ in range(m):
    u, v = map(int, input().split())
    neighbors[u - 1].append(v - 1)
    neighbors[v - 1].append(u - 1)


def get_used_slots(exam):
    return {slots[other] for other in neighbors[exam] if other in slots}


def count_slots(slot_count):
    remaining = [exam for exam in range(n) if exam not in slots]
    if not remaining:
        return slot_count
    exam = max(remaining, key=lambda e: (len(get_used_slots(e)), len(neighbors[e])))
    free_slots = [slot for slot in range(slot_count + 1) if slot not in get_used_slots(exam)]
    best = n
    for slot in free_slots:
        slots[exam] = slot
        best = min(best, count_slots(max(slot_count, slot + 1)))
        del slots[exam]
        if best == slot_count:
            break
    return best


answer = n
for first in sorted(range(n), key=lambda exam: -len(neighbors[exam]))[:4]:
    slots = {first: 0}
    answer = min(answer, count_slots(1))
print(answer)
