#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, t;
  cin >> n >> t;
  vector<int> d(n), s(n);
  for (int i = 0; i < n; i++) cin >> d[i] >> s[i];
  double lo = -*min_element(s.begin(), s.end()), hi = 2e5;
  for (int step = 0; step < 100; step++) {
    double c = (lo + hi) / 2, taken = 0;
    for (int i = 0; i < n; i++) taken += d[i] / (s[i] + c);
    (taken > t ? lo : hi) = c;
  }
  printf("%.9f\n", lo);
}
