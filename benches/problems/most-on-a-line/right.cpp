#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, best = 0;
  cin >> n;
  vector<int> x(n), y(n);
  for (int i = 0; i < n; i++) {
    cin >> x[i] >> y[i];
    map<pair<int, int>, int> towards;
    for (int j = 0; j < i; j++) {
      int dx = x[j] - x[i], dy = y[j] - y[i], g = gcd(dx, dy);
      if (dx < 0 || (dx == 0 && dy < 0)) g = -g;
      best = max(best, ++towards[{dx / g, dy / g}]);
    }
  }
  cout << best + 1 << "\n";
}
