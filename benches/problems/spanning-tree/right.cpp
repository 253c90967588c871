#include <bits/stdc++.h>
using namespace std;

int leader[100005], members[100005];

int find(int v) { return leader[v] == v ? v : find(leader[v]); }

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<array<int, 3>> edges(m);
  for (auto &[w, u, v] : edges) scanf("%d %d %d", &u, &v, &w);
  sort(edges.begin(), edges.end());
  for (int v = 1; v <= n; v++) leader[v] = v, members[v] = 1;
  long long total = 0;
  for (auto [w, u, v] : edges) {
    int a = find(u), b = find(v);
    if (a == b) continue;
    if (members[a] < members[b]) swap(a, b);
    leader[b] = a;
    members[a] += members[b];
    total += w;
  }
  printf("%lld\n", total);
}
