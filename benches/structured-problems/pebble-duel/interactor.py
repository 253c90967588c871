import os
import sys
from functools import reduce
from operator import xor


def reject(message):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message_file:
        print(message, file=message_file)
    sys.exit(43)


def make_move():
    nim_sum = reduce(xor, piles)
    winning_moves = [(i, size - (size ^ nim_sum)) for i, size in enumerate(piles) if size ^ nim_sum < size]
    index, count = winning_moves[0] if winning_moves else (piles.index(max(piles)), (max(piles) + 2) // 3)
    piles[index] -= count
    print(index + 1, count, flush=True)
    if not any(piles):
        reject("the interactor took the last pebble")


with open(sys.argv[1]) as input_file:
    n, *piles = map(int, input_file.read().split())
print(n)
print(*piles, flush=True)
order = sys.stdin.readline().strip()
if order not in ("first", "second"):
    reject(f"expected first or second, found {order!r}")
if order == "second":
    make_move()
while True:
    tokens = sys.stdin.readline().split()
    if len(tokens) != 2 or not all(token.isdecimal() for token in tokens):
        reject(f"malformed move: {tokens}")
    pile, count = map(int, tokens)
    if not (1 <= pile <= n and 1 <= count <= piles[pile - 1]):
        reject(f"cannot take {count} from pile {pile}")
    piles[pile - 1] -= count
    if not any(piles):
        sys.exit(42)
    make_move()
