#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<int>> after(n + 1);
  vector<int> waiting(n + 1), level(n + 1), order;
  for (int a, b; m--;) {
    scanf("%d %d", &a, &b);
    after[a].push_back(b);
    waiting[b]++;
  }
  for (int v = 1; v <= n; v++)
    if (!waiting[v]) order.push_back(v);
  for (int i = 0; i < n; i++)
    for (int to : after[order[i]]) {
      level[to] = level[order[i]] + 1;
      if (--waiting[to] == 0) order.push_back(to);
    }
  sort(order.begin(), order.end(), [&](int a, int b) { return make_pair(level[a], a) < make_pair(level[b], b); });
  for (int v : order) printf("%d ", v);
  puts("");
}
