import sys
from collections import Counter

_, *squares = [tuple(map(int, line.split())) for line in sys.stdin]
counts = [*Counter(r + c for r, c in squares).values(), *Counter(r - c for r, c in squares).values()]
print(sum(count * (count - 1) // 2 for count in counts))
