#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<int> w(n), s(n), order(n);
  for (int i = 0; i < n; i++) scanf("%d %d", &w[i], &s[i]);
  iota(order.begin(), order.end(), 0);
  auto key = [&](int i) { return w[i] + s[i]; };
  stable_sort(order.begin(), order.end(), [&](int a, int b) { return key(a) < key(b); });
  long long load = 0;
  for (int i : order) {
    if (load > s[i]) return puts("impossible"), 0;
    load += w[i];
  }
  for (int i : order) printf("%d ", i + 1);
  puts("");
}
