#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  long long best = a[0], ending = 0;
  for (int i = 0; i < n; i++) {
    ending = max(ending + a[i], a[i]);
    best = max(best, ending);
  }
  cout << best << "\n";
}
