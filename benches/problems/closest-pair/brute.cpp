#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<long long> x(n), y(n);
  for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
  long long best = LLONG_MAX;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) best = min(best, (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]));
  cout << best << "\n";
}
