#include <bits/stdc++.h>
using namespace std;

int n, m, a[200005], b[200005], team[200005];

bool assign(int v) {
  if (v > n) {
    for (int i = 0; i < m; i++)
      if (team[a[i]] == team[b[i]]) return false;
    return true;
  }
  for (team[v] = 0; team[v] < 2; team[v]++)
    if (assign(v + 1)) return true;
  return false;
}

int main() {
  int t;
  cin >> t;
  while (t--) {
    cin >> n >> m;
    for (int i = 0; i < m; i++) cin >> a[i] >> b[i];
    puts(assign(1) ? "YES" : "NO");
  }
}
