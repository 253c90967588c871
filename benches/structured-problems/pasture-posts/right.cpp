#include <cstdio>

int n;
long long x[100000], y[100000], a, b;

// Positive if the query point is to the left of the line from vertex i to vertex j.
long long compute_side(int i, int j) { return (x[j] - x[i]) * (b - y[i]) - (y[j] - y[i]) * (a - x[i]); }

bool contains_query() {
  if (compute_side(0, 1) < 0 || compute_side(0, n - 1) > 0) return false;
  int low = 1, high = n - 1;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    (compute_side(0, middle) >= 0 ? low : high) = middle;
  }
  return compute_side(low, high) >= 0;
}

int main() {
  int q;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld %lld", &x[i], &y[i]);
  for (scanf("%d", &q); q--;) {
    scanf("%lld %lld", &a, &b);
    puts(contains_query() ? "in" : "out");
  }
}
