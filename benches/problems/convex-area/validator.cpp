#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<long long> x(n), y(n);
  for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
  for (int i = 0; i < n; i++) {
    int j = (i + 1) % n;
    for (int k = 0; k < n; k++)
      if (k != i && k != j && (x[j] - x[i]) * (y[k] - y[i]) <= (y[j] - y[i]) * (x[k] - x[i])) {
        cerr << "a corner is not to the left of a side\n";
        return 43;
      }
  }
  return 42;
}
