def list_preorder(low, high):
    if low > high:
        return []
    root = (low + high) // 2
    return [root, *list_preorder(low, root - 1), *list_preorder(root + 1, high)]


print(63)
print(*list_preorder(1, 63))
