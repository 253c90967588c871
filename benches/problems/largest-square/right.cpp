#include <bits/stdc++.h>
using namespace std;

int side[1001][1001];

int main() {
  int h, w, best = 0;
  cin >> h >> w;
  for (int r = 1; r <= h; r++) {
    string row;
    cin >> row;
    for (int c = 1; c <= w; c++) {
      if (row[c - 1] == '0') continue;
      int k = min(side[r - 1][c], side[r][c - 1]);
      side[r][c] = min(k, side[r - 1][c - 1]) + 1;
      best = max(best, side[r][c]);
    }
  }
  cout << best << "\n";
}
