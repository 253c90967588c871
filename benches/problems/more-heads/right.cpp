#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<double> chance(n + 1);
  chance[0] = 1;
  for (int i = 1; i <= n; i++) {
    double p;
    cin >> p;
    for (int k = i; k > 0; k--) chance[k] = chance[k] * (1 - p) + chance[k - 1] * p;
    chance[0] *= 1 - p;
  }
  printf("%.9f\n", accumulate(chance.begin() + n / 2 + 1, chance.end(), 0.0));
}
