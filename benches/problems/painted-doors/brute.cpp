#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, s;
  cin >> n >> s;
  vector<int> c(n), d(n, n);
  for (int &x : c) cin >> x;
  d[s - 1] = 0;
  for (int round = 0; round < n; round++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (abs(i - j) == 1 || c[i] == c[j]) d[j] = min(d[j], d[i] + 1);
  for (int x : d) cout << x << " ";
  cout << "\n";
}
