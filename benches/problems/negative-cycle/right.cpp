#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  cin >> n >> m;
  vector<array<int, 3>> edges(m);
  for (auto &[a, b, c] : edges) cin >> a >> b >> c;
  vector<long long> dist(n + 1);
  bool changed = false;
  for (int round = 0; round < n; round++) {
    changed = false;
    for (auto [a, b, c] : edges)
      if (dist[a] + c < dist[b]) dist[b] = dist[a] + c, changed = true;
  }
  puts(changed ? "YES" : "NO");
}
