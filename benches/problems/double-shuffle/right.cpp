#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<int> p(n + 1), q(n + 1), seen(n + 1);
  for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
  vector<vector<int>> spare(n + 1);
  for (int i = 1; i <= n; i++) {
    vector<int> cycle;
    for (int v = i; !seen[v]; v = p[v]) seen[v] = 1, cycle.push_back(v);
    int len = cycle.size();
    if (len % 2) {
      for (int j = 0; j < len; j++) q[cycle[j]] = cycle[(j + (len + 1) / 2) % len];
    } else if (spare[len].empty()) {
      spare[len] = cycle;
    } else {
      auto &other = spare[len];
      for (int j = 0; j < len; j++) {
        q[other[j]] = cycle[j];
        q[cycle[j]] = other[(j + 1) % len];
      }
      other.clear();
    }
  }
  if (count(q.begin() + 1, q.end(), 0)) return puts("impossible"), 0;
  for (int i = 1; i <= n; i++) printf("%d%c", q[i], i < n ? ' ' : '\n');
}
