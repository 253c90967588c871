#include <cstdio>
#include <set>

std::multiset<int> lower_neighbors[100001];
char side[100002];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int u, v; m--;) {
    scanf("%d %d", &u, &v);
    lower_neighbors[u > v ? u : v].insert(u > v ? v : u);
  }
  for (int v = 1; v <= n; v++) {
    int balance = 0;
    for (int u : lower_neighbors[v]) balance += side[u] == 'A' ? 1 : -1;
    side[v] = balance > 0 ? 'B' : 'A';
  }
  puts(side + 1);
}
