#include <cstdio>

int diagonal[400001], anti_diagonal[400001];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int row, column; m--;) {
    scanf("%d %d", &row, &column);
    diagonal[row - column + n]++;
    anti_diagonal[row + column]++;
  }
  long long pair_count = 0;
  for (int i = 0; i <= 2 * n; i++) {
    pair_count += 1LL * diagonal[i] * (diagonal[i] - 1) / 2;
    pair_count += 1LL * anti_diagonal[i] * (anti_diagonal[i] - 1) / 2;
  }
  printf("%lld\n", pair_count);
}
