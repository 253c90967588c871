#include <iostream>
using namespace std;

void solve() {
  int n, k;
  cin >> n >> k;
  for (int part = 1; part <= 2; part++) {
    int last = n - part * (k - 1);
    if (last > 0 && last % 2 == part % 2) {
      cout << "YES\n";
      for (int i = 1; i < k; i++) cout << part << " ";
      cout << last << "\n";
      return;
    }
  }
  cout << "NO\n";
}

int main() {
  int t;
  cin >> t;
  while (t--) solve();
}
