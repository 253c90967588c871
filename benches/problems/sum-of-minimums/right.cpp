#include <bits/stdc++.h>
using namespace std;

const long long MOD = 1e9 + 7;

int main() {
  int n;
  cin >> n;
  vector<long long> a(n + 1), ending(n + 1);
  vector<int> lower{0};
  long long total = 0;
  for (int i = 1; i <= n; i++) {
    cin >> a[i];
    while (a[lower.back()] >= a[i]) lower.pop_back();
    ending[i] = (ending[lower.back()] + a[i] * (i - lower.back())) % MOD;
    lower.push_back(i);
    total += ending[i];
    if (total >= MOD) total -= MOD;
  }
  cout << total << "\n";
}
