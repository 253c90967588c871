#include <cstdio>
#include <queue>
#include <vector>

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  std::vector<std::vector<std::pair<int, int>>> flights(n + 1);
  for (int u, v, time; m--;) {
    scanf("%d %d %d", &u, &v, &time);
    flights[u].push_back({v, time});
  }
  std::vector<long long> arrival(n + 1, -1);
  std::priority_queue<std::pair<long long, int>> heap;
  arrival[1] = 0;
  heap.push({0, 1});
  while (!heap.empty()) {
    auto [negated_time, u] = heap.top();
    heap.pop();
    if (-negated_time > arrival[u]) continue;
    for (auto [v, time] : flights[u])
      if (arrival[v] < 0 || arrival[u] + time < arrival[v]) {
        arrival[v] = arrival[u] + time;
        heap.push({-arrival[v], v});
      }
  }
  for (int v = 1; v <= n; v++) printf("%lld\n", arrival[v]);
}
