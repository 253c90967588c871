#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, l;
  cin >> n >> l;
  vector<int> a(n);
  for (int &x : a) cin >> x;
  sort(a.begin(), a.end());
  double radius = max(a[0], l - a[n - 1]);
  for (int i = 1; i < n; i++) radius = max(radius, (a[i] - a[i - 1]) / 2.0);
  cout << fixed << setprecision(10) << radius << "\n";
}
