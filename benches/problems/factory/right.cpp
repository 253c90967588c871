#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  long long t;
  cin >> n >> t;
  vector<long long> k(n);
  for (auto &x : k) cin >> x;
  long long low = 0, high = 1e18;
  while (high - low > 1) {
    long long middle = (low + high) / 2, made = 0;
    for (auto x : k) made = min(made + middle / x, t);
    (made >= t ? high : low) = middle;
  }
  cout << high << "\n";
}
