def extend(row, left):
    if not left:
        return row
    for i, tile in enumerate(left):
        for a, b in tile, tile[::-1]:
            if not row or row[-1][1] == a:
                found = extend(row + [(a, b)], left[:i] + left[i + 1 :])
                if found:
                    return found


row = extend([], [input().split() for _ in range(int(input()))])
print("\n".join(map(" ".join, row)) if row else "impossible")
