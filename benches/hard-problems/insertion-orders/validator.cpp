#include <cstdio>

int main() {
  int n, stack[1000], depth = 0, lower_bound = 0;
  scanf("%d", &n);
  for (int key; n--;) {
    scanf("%d", &key);
    if (key < lower_bound) return 1;
    while (depth > 0 && stack[depth - 1] < key) lower_bound = stack[--depth];
    stack[depth++] = key;
  }
}
