#include <cstdio>

int from[200000], to[200000], toll[200000];
long long cost[100001];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < m; i++) scanf("%d %d %d", &from[i], &to[i], &toll[i]);
  for (int v = 2; v <= n; v++) cost[v] = 1e18;
  for (int round = 1; round < n; round++)
    for (int i = 0; i < m; i++) {
      if (cost[from[i]] + toll[i] < cost[to[i]]) cost[to[i]] = cost[from[i]] + toll[i];
      if (cost[to[i]] + toll[i] < cost[from[i]]) cost[from[i]] = cost[to[i]] + toll[i];
    }
  long long total = 0;
  for (int v = 1; v <= n; v++) total += cost[v];
  printf("%lld\n", total);
}
