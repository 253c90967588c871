#include <bits/stdc++.h>
using namespace std;

int main() {
  int h, w, best = 0;
  cin >> h >> w;
  vector<string> g(h);
  for (auto &row : g) cin >> row;
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++)
      for (int side = 1; r + side <= h && c + side <= w; side++) {
        int ones = 0;
        for (int i = 0; i < side; i++)
          for (int j = 0; j < side; j++) ones += g[r + i][c + j] == '1';
        if (ones == side * side) best = max(best, side);
      }
  cout << best << "\n";
}
