#include <bits/stdc++.h>
using namespace std;

int main() {
  int h, w;
  cin >> h >> w;
  vector<string> g(h);
  for (auto &row : g) cin >> row;
  const int INF = 1e9, dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
  vector<vector<int>> dist(h, vector<int>(w, INF));
  queue<pair<int, int>> q;
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++)
      if (g[r][c] == 'F') dist[r][c] = 0, q.push({r, c});
  for (; !q.empty(); q.pop()) {
    auto [r, c] = q.front();
    if (g[r][c] == 'P') return cout << dist[r][c] << "\n", 0;
    for (int d = 0; d < 4; d++)
      for (int y = r + dr[d], x = c + dc[d]; y >= 0 && y < h && x >= 0 && x < w; y += dr[d], x += dc[d]) {
        if (g[y][x] == '#' || dist[y][x] <= dist[r][c]) break;
        if (dist[y][x] == INF) dist[y][x] = dist[r][c] + 1, q.push({y, x});
      }
  }
  cout << "-1\n";
}
