#include <cstdio>
#include <deque>
#include <set>
#include <vector>

std::vector<std::pair<int, int>> links[100001];
long long best[100001];
bool is_queued[100001];

bool relax_link(int u, int v, int cost) {
  if (best[v] >= 0 && best[v] <= best[u] + cost) return false;
  best[v] = best[u] + cost;
  return true;
}

void run_dijkstra() {
  std::set<std::pair<long long, int>> pending = {{0, 1}};
  while (!pending.empty()) {
    auto [distance, u] = *pending.begin();
    pending.erase(pending.begin());
    if (distance > best[u]) continue;
    for (auto [v, cost] : links[u])
      if (relax_link(u, v, cost)) pending.insert({best[v], v});
  }
}

void run_spfa() {
  std::deque<int> pending = {1};
  while (!pending.empty()) {
    int u = pending.front();
    pending.pop_front();
    is_queued[u] = false;
    for (auto [v, cost] : links[u])
      if (relax_link(u, v, cost) && !is_queued[v]) is_queued[v] = true, pending.push_back(v);
  }
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int u, v, cost; m--;) {
    scanf("%d %d %d", &u, &v, &cost);
    links[u].push_back({v, cost});
  }
  for (int v = 2; v <= n; v++) best[v] = -1;
  run_dijkstra();
  for (int v = 1; v <= n; v++) printf("%lld\n", best[v]);
}
