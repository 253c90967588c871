#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> u(n - 1), v(n - 1);
  for (int i = 0; i < n - 1; i++) cin >> u[i] >> v[i];
  int best = n;
  for (int mask = 0; mask < 1 << n; mask++) {
    bool ok = true;
    for (int i = 0; i < n - 1; i++)
      if (!(mask >> (u[i] - 1) & 1) && !(mask >> (v[i] - 1) & 1)) ok = false;
    if (ok) best = min(best, __builtin_popcount(mask));
  }
  cout << best << "\n";
}
