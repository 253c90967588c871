#include <cstdio>

int minimum_neighbor[100001], degree[100001], member_count[100001], from[200000], to[200000];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int v = 1; v <= n; v++) minimum_neighbor[v] = v;
  for (int i = 0; i < m; i++) {
    scanf("%d %d", &from[i], &to[i]);
    int u = from[i], v = to[i];
    degree[u]++, degree[v]++;
    if (u < minimum_neighbor[v]) minimum_neighbor[v] = u;
    if (v < minimum_neighbor[u]) minimum_neighbor[u] = v;
  }
  for (int i = 0; i < m; i++)
    if (minimum_neighbor[from[i]] != minimum_neighbor[to[i]]) return 1;
  for (int v = 1; v <= n; v++) member_count[minimum_neighbor[v]]++;
  for (int v = 1; v <= n; v++)
    if (degree[v] != member_count[minimum_neighbor[v]] - 1) return 1;
  return member_count[1] == n;
}
