#include <algorithm>
#include <cstdio>

struct Bridge {
  int u, v, limit;
} bridges[200000];
int parent[100001];

int find_root(int v) {
  while (parent[v] != v) v = parent[v] = parent[parent[v]];
  return v;
}

int main() {
  int n, m, answer = 0;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < m; i++) scanf("%d %d %d", &bridges[i].u, &bridges[i].v, &bridges[i].limit);
  for (int v = 1; v <= n; v++) parent[v] = v;
  std::sort(bridges, bridges + m, [](Bridge a, Bridge b) { return a.limit > b.limit; });
  for (int i = 0; i < m && find_root(1) != find_root(n); i++) {
    parent[find_root(bridges[i].u)] = find_root(bridges[i].v);
    answer = bridges[i].limit;
  }
  printf("%d\n", answer);
}
