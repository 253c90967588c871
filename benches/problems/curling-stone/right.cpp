#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9, DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};

int main() {
  int h, w, k;
  cin >> h >> w >> k;
  vector<string> g(h);
  for (auto &row : g) cin >> row;
  vector<vector<int>> d(h, vector<int>(w, INF));
  queue<pair<int, int>> q;
  d[0][0] = 0;
  for (q.push({0, 0}); !q.empty(); q.pop()) {
    auto [r, c] = q.front();
    for (int dir = 0; dir < 4; dir++)
      for (int step = 1; step <= k; step++) {
        int y = r + DR[dir] * step, x = c + DC[dir] * step;
        if (y < 0 || y >= h || x < 0 || x >= w || g[y][x] == 'x') break;
        if (d[y][x] <= d[r][c]) break;
        if (d[y][x] == INF) d[y][x] = d[r][c] + 1, q.push({y, x});
      }
  }
  cout << d[h - 1][w - 1] << "\n";
}
