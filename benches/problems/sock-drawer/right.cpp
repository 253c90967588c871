#include <bits/stdc++.h>
using namespace std;

int cnt[200005];

void solve() {
  int n;
  cin >> n;
  fill(cnt, cnt + 2 * n + 1, 0);
  for (int i = 0; i < 2 * n; i++) {
    int c;
    cin >> c;
    cnt[c]++;
  }
  int odd = 0;
  for (int c = 1; c <= 2 * n; c++) odd += cnt[c] % 2;
  cout << odd / 2 << "\n";
}

int main() {
  int t;
  cin >> t;
  while (t--) solve();
}
