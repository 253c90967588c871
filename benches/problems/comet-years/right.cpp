#include <bits/stdc++.h>
using namespace std;

int k;
long long y, p[15];

// The multiples of period that none of the comets from i on visits.
long long dark(int i, long long period) {
  if (i == k) return y / period;
  long long years = dark(i + 1, period);
  long long step = p[i] / __gcd(period, p[i]);
  if (period <= y / step) years -= dark(i + 1, period * step);
  return years;
}

int main() {
  cin >> k >> y;
  for (int i = 0; i < k; i++) cin >> p[i];
  cout << y - dark(0, 1) << "\n";
}
