#include <cstdio>

int parent[401];

int find_root(int v) { return parent[v] ? parent[v] = find_root(parent[v]) : v; }

void merge_sets(int a, int b) {
  a = find_root(a), b = find_root(b);
  if (a != b) parent[a] = b;
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int u, v; m--;) {
    scanf("%d %d", &u, &v);
    merge_sets(u, v + n);
    merge_sets(u + n, v);
  }
  return find_root(1) == find_root(1 + n);
}
