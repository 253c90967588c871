#include <cstdio>

const long long UNSET = -1000000000000000000;
long long best[301][301];

void relax_cell(long long &cell, long long candidate) {
  if (cell == UNSET || candidate > cell) cell = candidate;
}

int main() {
  int h, w;
  scanf("%d %d", &h, &w);
  for (int y = 0; y <= h; y++)
    for (int x = 0; x <= w; x++) best[y][x] = UNSET;
  best[0][0] = 0;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      int value;
      scanf("%d", &value);
      best[y][x] += value;
      relax_cell(best[y + 1][x], best[y][x]);
      relax_cell(best[y][x + 1], best[y][x]);
    }
  printf("%lld\n", best[h - 1][w - 1]);
}
