// A C++ reference for benches/problems/max-subarray.
#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  long long best = a[0];
  for (int l = 0; l < n; l++)
    for (int r = l + 1; r <= n; r++) best = max(best, accumulate(a.begin() + l, a.begin() + r, 0LL));
  cout << best << "\n";
}
