# Occupies the first slots that CPython probes for the key 0 in a table of 2^17 slots.
table_size = 2**17
values, slot = [table_size], 0
for _ in range(60000):
    slot = (slot * 5 + 1) % table_size
    values.append(slot)
values += [0] * (200000 - len(values))
print(len(values))
print(*values)
