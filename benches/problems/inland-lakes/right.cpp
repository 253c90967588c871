#include <bits/stdc++.h>
using namespace std;

int h, w, area;
string g[100];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

bool enclosed(int r, int c) {
  if (r < 0 || c < 0 || r >= h || c >= w) return false;
  if (g[r][c] == '#') return true;
  g[r][c] = '#';
  area++;
  bool ok = true;
  for (int d = 0; d < 4; d++) ok = enclosed(r + dr[d], c + dc[d]) && ok;
  return ok;
}

int main() {
  cin >> h >> w;
  for (int r = 0; r < h; r++) cin >> g[r];
  int lakes = 0, total = 0;
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++)
      if (g[r][c] == '.') {
        area = 0;
        if (enclosed(r, c)) lakes++, total += area;
      }
  cout << lakes << " " << total << "\n";
}
