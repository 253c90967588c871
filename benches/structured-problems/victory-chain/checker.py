import os
import sys


def reject(message):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message_file:
        print(message, file=message_file)
    sys.exit(43)


with open(sys.argv[1]) as input_file:
    n, *rows = input_file.read().split()
tokens = sys.stdin.read().split()
if sorted(tokens) != sorted(map(str, range(1, int(n) + 1))):
    reject(f"the output is not a permutation of 1..{n}")
order = list(map(int, tokens))
for winner, loser in zip(order, order[1:]):
    if rows[min(winner, loser) - 1][abs(winner - loser) - 1] != str(int(winner < loser)):
        reject(f"player {winner} did not beat player {loser}")
sys.exit(42)
