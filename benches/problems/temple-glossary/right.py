from string import ascii_lowercase


def solve(words):
    after = {c: set() for c in ascii_lowercase}
    waiting = dict.fromkeys(ascii_lowercase, 0)
    for first, second in zip(words, words[1:]):
        if first.startswith(second):
            return "impossible"
        for a, b in zip(first, second):
            if a != b:
                waiting[b] += b not in after[a]
                after[a].add(b)
                break
    order = [c for c in ascii_lowercase if not waiting[c]]
    for a in order:
        for b in sorted(after[a]):
            waiting[b] -= 1
            if not waiting[b]:
                order.append(b)
    return "".join(order) if len(order) == 26 else "impossible"


print(solve([input() for _ in range(int(input()))]))
