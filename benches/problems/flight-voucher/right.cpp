#include <bits/stdc++.h>
using namespace std;

typedef long long ll;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<pair<int, int>>> adj(2 * n);
  while (m--) {
    int a, b, price;
    scanf("%d %d %d", &a, &b, &price);
    a--, b--;
    adj[a].push_back({b, price});
    adj[a].push_back({b + n, price / 2});
    adj[a + n].push_back({b + n, price});
  }
  const ll INF = 1e18;
  vector<ll> dist(2 * n, INF);
  priority_queue<pair<ll, int>, vector<pair<ll, int>>, greater<pair<ll, int>>> heap;
  heap.push({dist[0] = 0, 0});
  while (!heap.empty()) {
    pair<ll, int> top = heap.top();
    heap.pop();
    int v = top.second;
    if (top.first > dist[v]) continue;
    for (auto e : adj[v])
      if (dist[v] + e.second < dist[e.first]) {
        dist[e.first] = dist[v] + e.second;
        heap.push({dist[e.first], e.first});
      }
  }
  printf("%lld\n", dist[2 * n - 1] == INF ? -1 : dist[2 * n - 1]);
}
