#include <cstdio>
#include <queue>
#include <vector>

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
  for (int u, v, toll; m--;) {
    scanf("%d %d %d", &u, &v, &toll);
    roads[u].push_back({v, toll});
    roads[v].push_back({u, toll});
  }
  std::vector<long long> cost(n + 1, 1e18);
  std::vector<char> is_pending(n + 1);
  std::priority_queue<std::pair<long long, int>> pending;
  cost[1] = 0, is_pending[1] = true;
  pending.push({0, 1});
  while (!pending.empty()) {
    int u = pending.top().second;
    pending.pop();
    if (!is_pending[u]) continue;
    is_pending[u] = false;
    for (auto [v, toll] : roads[u])
      if (cost[u] + toll < cost[v]) {
        cost[v] = cost[u] + toll;
        pending.push({-cost[v], v});
        is_pending[v] = true;
      }
  }
  long long total = 0;
  for (int v = 1; v <= n; v++) total += cost[v];
  printf("%lld\n", total);
}
