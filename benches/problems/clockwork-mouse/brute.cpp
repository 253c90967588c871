#include <bits/stdc++.h>
using namespace std;

int main() {
  string route;
  long long x, y, best = -1;
  cin >> route >> x >> y;
  vector<pair<long long, long long>> at{{0, 0}};
  for (char c : route) {
    auto [a, b] = at.back();
    at.push_back({a + (c == 'E') - (c == 'W'), b + (c == 'N') - (c == 'S')});
  }
  auto [dx, dy] = at.back();
  long long n = route.size(), lap = abs(dx) + abs(dy);
  for (int i = 0; i <= n; i++) {
    auto [a, b] = at[i];
    long long k = lap ? (abs(x - a) + abs(y - b)) / lap : 0;
    if (a + k * dx == x && b + k * dy == y && (best < 0 || k * n + i < best)) best = k * n + i;
  }
  cout << (best < 0 ? "never" : to_string(best)) << "\n";
}
