#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<vector<pair<int, int>>> adj(n);
  for (int i = 1, u, v, w; i < n; i++) {
    scanf("%d %d %d", &u, &v, &w);
    adj[u].push_back({v, w});
    adj[v].push_back({u, w});
  }
  vector<int> order{0}, parent(n, -1);
  for (int i = 0; i < n; i++)
    for (auto [to, w] : adj[order[i]])
      if (to != parent[order[i]]) parent[to] = order[i], order.push_back(to);
  vector<long long> alone(n), best(n);
  reverse(order.begin(), order.end());
  for (int v : order) {
    long long gain = 0;
    for (auto [to, w] : adj[v]) {
      if (to == parent[v]) continue;
      alone[v] += best[to];
      gain = max(gain, alone[to] + w - best[to]);
    }
    best[v] = alone[v] + gain;
  }
  printf("%lld\n", best[0]);
}
