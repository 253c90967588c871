#include <bits/stdc++.h>
using namespace std;

int main() {
  string a, b;
  cin >> a >> b;
  int n = a.size(), m = b.size();
  vector<int> above(m + 1), row(m + 1);
  iota(above.begin(), above.end(), 0);
  for (int i = 1; i <= n; i++) {
    row[0] = i;
    for (int j = 1; j <= m; j++) {
      row[j] = above[j - 1] + (a[i - 1] != b[j - 1]);
      row[j] = min(row[j], min(above[j], row[j - 1]) + 1);
    }
    swap(above, row);
  }
  cout << above[m] << "\n";
}
