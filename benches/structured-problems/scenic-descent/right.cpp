#include <cstdio>
#include <vector>

std::vector<std::pair<int, int>> slopes[100001];
int in_degree[100001], order[100000];
long long best[100001];

int main() {
  int n, m, count = 0;
  scanf("%d %d", &n, &m);
  for (int u, v, length; m--;) {
    scanf("%d %d %d", &u, &v, &length);
    slopes[u].push_back({v, length});
    in_degree[v]++;
  }
  for (int v = 1; v <= n; v++) {
    best[v] = v == 1 ? 0 : -1e18;
    if (in_degree[v] == 0) order[count++] = v;
  }
  for (int i = 0; i < count; i++)
    for (auto [v, length] : slopes[order[i]]) {
      if (best[order[i]] + length > best[v]) best[v] = best[order[i]] + length;
      if (--in_degree[v] == 0) order[count++] = v;
    }
  printf("%lld\n", best[n]);
}
