#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, q;
  cin >> n;
  vector<int> x(n), y(n);
  for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
  cin >> q;
  while (q--) {
    int a, b;
    cin >> a >> b;
    bool edge = false, inside = false;
    for (int i = 0; i < n; i++) {
      int j = (i + 1) % n;
      int ux = x[i] - a, uy = y[i] - b, vx = x[j] - a, vy = y[j] - b;
      if (uy > vy) swap(ux, vx), swap(uy, vy);
      int cross = ux * vy - uy * vx;
      if (cross == 0 && ux * vx + uy * vy <= 0) edge = true;
      if (uy <= 0 && 0 < vy && cross > 0) inside = !inside;
    }
    puts(edge ? "EDGE" : inside ? "IN" : "OUT");
  }
}
