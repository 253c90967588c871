#include <algorithm>
#include <cstdio>
#include <cstdlib>

int main() {
  int n, x[8], y[8], order[] = {0, 1, 2, 3, 4, 5, 6, 7}, best = 1e9;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d %d", &x[i], &y[i]);
  do {
    int length = 0;
    for (int i = 0; i < n; i++) {
      int a = order[i], b = order[(i + 1) % n];
      length += abs(x[a] - x[b]) + abs(y[a] - y[b]);
    }
    best = std::min(best, length);
  } while (std::next_permutation(order + 1, order + n));
  printf("%d\n", best);
}
