#include <cstdio>

int from[300000], to[300000], cost[300000];
long long best[100001];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < m; i++) scanf("%d %d %d", &from[i], &to[i], &cost[i]);
  for (int v = 2; v <= n; v++) best[v] = -1;
  for (int round = 1; round < n; round++)
    for (int i = 0; i < m; i++)
      if (best[from[i]] >= 0 && (best[to[i]] < 0 || best[from[i]] + cost[i] < best[to[i]]))
        best[to[i]] = best[from[i]] + cost[i];
  for (int v = 1; v <= n; v++) printf("%lld\n", best[v]);
}
