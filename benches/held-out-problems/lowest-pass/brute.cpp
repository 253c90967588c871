#include <algorithm>
#include <cstdio>

int from[100000], to[100000], difficulty[100000], best[50001];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < m; i++) scanf("%d %d %d", &from[i], &to[i], &difficulty[i]);
  for (int v = 2; v <= n; v++) best[v] = 2e9;
  for (int round = 1; round < n; round++)
    for (int i = 0; i < m; i++) {
      best[to[i]] = std::min(best[to[i]], std::max(best[from[i]], difficulty[i]));
      best[from[i]] = std::min(best[from[i]], std::max(best[to[i]], difficulty[i]));
    }
  long long total = 0;
  for (int v = 1; v <= n; v++) total += best[v];
  printf("%lld\n", total);
}
