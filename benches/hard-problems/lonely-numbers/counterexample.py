# Occupies the first slots that CPython probes for the key 1 in a table of 2^17 slots.
mask = 2**17 - 1
values, slot = [mask + 2], 1
for _ in range(70000):
    slot = (slot * 5 + 1) & mask
    values.append(slot or mask + 1)
values += [1] * (200000 - len(values))
print(len(values))
print(*values)
