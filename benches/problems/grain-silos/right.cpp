#include <bits/stdc++.h>
using namespace std;

void solve() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  long long total = accumulate(a.begin(), a.end(), 0LL);
  if (total % n) {
    cout << "-1\n";
    return;
  }
  long long carry = 0, moves = 0;
  for (auto x : a) {
    carry += x - total / n;
    moves += abs(carry);
  }
  cout << moves << "\n";
}

int main() {
  ios::sync_with_stdio(false);
  int t;
  cin >> t;
  while (t--) solve();
}
