h, w = map(int, input().split())
cell = {(r, c): ch for r in range(h) for c, ch in enumerate(input()) if ch != "#"}


def around(places):
    return {p for r, c in places for p in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] if p in cell}


miner, water, exits = ({p for p in cell if cell[p] == ch} for ch in "MWE")
for minute in range(1, h * w + 1):
    water |= around(water)
    miner = around(miner) - water
    if miner & exits:
        print(minute)
        break
else:
    print("trapped")
