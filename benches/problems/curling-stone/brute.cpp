#include <bits/stdc++.h>
using namespace std;

int main() {
  int h, w, k;
  cin >> h >> w >> k;
  vector<string> g(h);
  for (auto &row : g) cin >> row;
  vector<vector<int>> d(h, vector<int>(w, 1000000));
  d[0][0] = 0;
  int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
  for (bool changed = true; changed;) {
    changed = false;
    for (int r = 0; r < h; r++)
      for (int c = 0; c < w; c++)
        for (int dir = 0; dir < 4; dir++)
          for (int s = 0; s <= k; s++) {
            int y = r + dr[dir] * s, x = c + dc[dir] * s;
            if (y < 0 || y >= h || x < 0 || x >= w || g[y][x] == 'x') break;
            if (d[r][c] + 1 < d[y][x]) d[y][x] = d[r][c] + 1, changed = true;
          }
  }
  cout << d[h - 1][w - 1] << "\n";
}
