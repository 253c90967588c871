#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<pair<int, int>>> adj(n + 1);
  for (int a, b, c; m--;) {
    scanf("%d %d %d", &a, &b, &c);
    adj[a].push_back({b, c});
  }
  vector<long long> dist(n + 1, 1e18);
  vector<bool> done(n + 1);
  priority_queue<pair<long long, int>> q;
  q.push({dist[1] = 0, 1});
  while (!q.empty()) {
    int v = q.top().second;
    q.pop();
    if (done[v]) continue;
    done[v] = true;
    for (auto [to, c] : adj[v])
      if (dist[v] + c < dist[to]) {
        dist[to] = dist[v] + c;
        q.push({-dist[to], to});
      }
  }
  for (int v = 1; v <= n; v++) printf("%lld ", dist[v]);
  puts("");
}
