#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, v;
  scanf("%d %d", &n, &v);
  vector<int> h(n), w(n);
  for (int i = 0; i < n; i++) scanf("%d %d", &h[i], &w[i]);
  double lo = 0, hi = 2e9;
  for (int step = 0; step < 80; step++) {
    double mid = (lo + hi) / 2, held = 0;
    for (int i = 0; i < n; i++) held += max(0.0, mid - h[i]) * w[i];
    if (held < v) lo = mid;
    else hi = mid;
  }
  printf("%.9f\n", lo);
}
