#include <bits/stdc++.h>
using namespace std;

bool inked[105][105];

void solve() {
  int h, w;
  cin >> h >> w;
  vector<string> g(h);
  for (auto &row : g) cin >> row;
  memset(inked, 0, sizeof inked);
  for (int r = 0; r + 1 < h; r++)
    for (int c = 0; c + 1 < w; c++)
      if (g[r][c] == 'x' && g[r + 1][c] == 'x' && g[r][c + 1] == 'x' && g[r + 1][c + 1] == 'x')
        inked[r][c] = inked[r + 1][c] = inked[r][c + 1] = inked[r + 1][c + 1] = true;
  bool ok = true;
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++)
      if (g[r][c] == 'x' && !inked[r][c]) ok = false;
  cout << (ok ? "YES" : "NO") << "\n";
}

int main() {
  ios::sync_with_stdio(false);
  int t;
  cin >> t;
  while (t--) solve();
}
