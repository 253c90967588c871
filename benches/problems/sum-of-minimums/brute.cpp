#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> a(n);
  for (int &x : a) cin >> x;
  long long total = 0;
  for (int l = 0; l < n; l++)
    for (int r = l + 1; r <= n; r++) total = (total + *min_element(a.begin() + l, a.begin() + r)) % 1000000007;
  cout << total << "\n";
}
