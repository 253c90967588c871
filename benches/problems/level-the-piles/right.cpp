#include <bits/stdc++.h>
using namespace std;

bool solve() {
  int n;
  cin >> n;
  long long spare = 0;
  bool ok = true;
  for (int i = 0; i < n; i++) {
    int h = 0;
    cin >> h;
    spare += h - i;
    if (spare < 0) ok = false;
  }
  return ok;
}

int main() {
  ios::sync_with_stdio(false);
  int t;
  cin >> t;
  while (t--) cout << (solve() ? "YES" : "NO") << "\n";
}
