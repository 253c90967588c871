#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  int h, w, r, c = 0;
  cin >> h >> w >> r;
  r--;
  vector<string> g(h);
  for (auto &row : g) cin >> row;
  int dr = 0, dc = 1;
  for (int step = 0; step < 2 * h * w; step++) {
    if (g[r][c] != '.') swap(dr, dc);
    if (g[r][c] == 'S') dr = -dr, dc = -dc;
    if (r + dr < 0 || r + dr >= h || c + dc < 0 || c + dc >= w) break;
    r += dr;
    c += dc;
  }
  cout << r + 1 << " " << c + 1 << "\n";
}
