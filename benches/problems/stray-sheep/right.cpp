#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  cin >> n;
  vector<long long> x(n), y(n);
  for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
  cin >> m;
  while (m--) {
    long long sx, sy;
    cin >> sx >> sy;
    bool inside = false, fence = false;
    for (int i = 0; i < n; i++) {
      int a = i, b = (i + 1) % n;
      if (y[a] > y[b]) swap(a, b);
      long long ax = x[a] - sx, ay = y[a] - sy, bx = x[b] - sx, by = y[b] - sy;
      long long cross = ax * by - ay * bx;
      if (cross == 0 && ax * bx + ay * by <= 0) fence = true;
      if (ay <= 0 && by > 0 && cross > 0) inside = !inside;
    }
    cout << (fence ? "fence" : inside ? "in" : "out") << "\n";
  }
}
