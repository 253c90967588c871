import sys
from heapq import heappop, heappush


def main():
    n, _, *numbers = map(int, sys.stdin.buffer.read().split())
    trails = [[] for _ in range(n + 1)]
    for u, v, difficulty in zip(numbers[::3], numbers[1::3], numbers[2::3]):
        trails[u].append((v, difficulty))
        trails[v].append((u, difficulty))
    best = [0, 0] + [2 * 10**9] * (n - 1)
    heap = [(0, 1)]
    while heap:
        level, u = heappop(heap)
        if level > best[u]: continue
        for v, difficulty in trails[u]:
            candidate = max(level, difficulty)
            if candidate < best[v]:
                best[v] = candidate
                heappush(heap, (candidate, v))
    print(sum(best))


main()
