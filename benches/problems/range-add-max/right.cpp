#include <bits/stdc++.h>
using namespace std;

long long top[400005], lazy[400005];

void apply_to(int v, long long x) { top[v] += x, lazy[v] += x; }

// Adds x to [l, r], and returns the maximum there.
long long change(int v, int from, int to, int l, int r, long long x) {
  if (r < from || to < l) return LLONG_MIN;
  if (l <= from && to <= r) return apply_to(v, x), top[v];
  apply_to(2 * v, lazy[v]);
  apply_to(2 * v + 1, lazy[v]);
  lazy[v] = 0;
  int middle = (from + to) / 2;
  long long best = max(change(2 * v, from, middle, l, r, x), change(2 * v + 1, middle + 1, to, l, r, x));
  top[v] = max(top[2 * v], top[2 * v + 1]);
  return best;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n, q;
  cin >> n >> q;
  for (int i = 1, a; i <= n; i++) cin >> a, change(1, 1, n, i, i, a);
  while (q--) {
    string kind;
    int l, r, x;
    cin >> kind >> l >> r;
    if (kind == "ADD") cin >> x, change(1, 1, n, l, r, x);
    else cout << change(1, 1, n, l, r, 0) << "\n";
  }
}
