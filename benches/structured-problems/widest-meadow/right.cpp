#include <algorithm>
#include <cstdio>

int n;
long long x[100000], y[100000];

long long square_distance(int i, int j) { return (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]); }

long long cross_edges(int i, int j) {
  int a = (i + 1) % n, b = (j + 1) % n;
  return (x[a] - x[i]) * (y[b] - y[j]) - (y[a] - y[i]) * (x[b] - x[j]);
}

int main() {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld %lld", &x[i], &y[i]);
  long long best = 0;
  for (int i = 0, j = 1; i < n; i++) {
    while (cross_edges(i, j) > 0) j = (j + 1) % n;
    best = std::max({best, square_distance(i, j), square_distance((i + 1) % n, j)});
  }
  printf("%lld\n", best);
}
