#include <cstdio>

int rivals[12];

int main() {
  int n, m, best = 0;
  scanf("%d %d", &n, &m);
  for (int u, v; m--;) scanf("%d %d", &u, &v), rivals[u - 1] |= 1 << (v - 1);
  for (int set = 0; set < 1 << n; set++) {
    bool is_valid = true;
    for (int v = 0; v < n; v++)
      if (set >> v & 1 && rivals[v] & set) is_valid = false;
    if (is_valid && __builtin_popcount(set) > best) best = __builtin_popcount(set);
  }
  printf("%d\n", best);
}
