#include <bits/stdc++.h>
using namespace std;

bool between(int a, int b, int v) { return min(a, b) <= v && v <= max(a, b); }

int main() {
  int n, q;
  scanf("%d", &n);
  vector<int> x(n), y(n);
  for (int i = 0; i < n; i++) scanf("%d %d", &x[i], &y[i]);
  scanf("%d", &q);
  for (int a, b; q--;) {
    scanf("%d %d", &a, &b);
    bool on = false, in = false;
    for (int i = 0, j = n - 1; i < n; j = i++) {
      long long side = 1LL * (x[j] - x[i]) * (b - y[i]) - 1LL * (y[j] - y[i]) * (a - x[i]);
      if (side == 0 && between(x[i], x[j], a) && between(y[i], y[j], b)) on = true;
      if ((y[i] > b) != (y[j] > b) && (side > 0) == (y[j] > y[i])) in = !in;
    }
    puts(on ? "fence" : in ? "inside" : "outside");
  }
}
