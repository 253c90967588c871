#include <bits/stdc++.h>
using namespace std;

int parent[100005], degree[100005];

int root(int v) {
  while (parent[v] != v) v = parent[v] = parent[parent[v]];
  return v;
}

int main() {
  int towns;
  scanf("%d", &towns);
  while (towns--) {
    int n, m;
    scanf("%d %d", &n, &m);
    iota(parent, parent + n + 1, 0);
    fill(degree, degree + n + 1, 0);
    for (int u, v; m--;) {
      scanf("%d %d", &u, &v);
      degree[u]++, degree[v]++;
      u = root(u), v = root(v);
      parent[u] = v;
    }
    int odd = 0, parts = 0;
    for (int v = 1; v <= n; v++) {
      odd += degree[v] % 2;
      parts += degree[v] && root(v) == v;
    }
    puts(odd <= 2 && parts == 1 ? "YES" : "NO");
  }
}
