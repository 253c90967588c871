#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<array<int, 3>>> adj(n + 1);
  for (int u, v, w, p; m--;) {
    scanf("%d %d %d %d", &u, &v, &w, &p);
    adj[u].push_back({v, w, p});
    adj[v].push_back({u, w, p});
  }
  using State = pair<long long, int>;
  vector<long long> best(n + 1, LLONG_MAX);
  priority_queue<State, vector<State>, greater<State>> heap;
  heap.push({best[1] = 0, 1});
  while (!heap.empty()) {
    auto [t, u] = heap.top();
    heap.pop();
    if (t > best[u]) continue;
    for (auto [v, w, p] : adj[u]) {
      long long arrive = (t + p - 1) / p * p + w;
      if (arrive < best[v]) heap.push({best[v] = arrive, v});
    }
  }
  for (int v = 1; v <= n; v++) printf("%lld\n", best[v]);
}
