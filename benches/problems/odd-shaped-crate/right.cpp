#include <bits/stdc++.h>
using namespace std;

int main() {
  int t;
  cin >> t;
  while (t--) {
    int v;
    cin >> v;
    vector<int> sides;
    for (int d = 2; d * d < v && sides.size() < 2; d++)
      if (v % d == 0) sides.push_back(d), v /= d;
    if (sides.size() < 2) cout << "NO\n";
    else cout << "YES\n" << sides[0] << " " << sides[1] << " " << v << "\n";
  }
}
