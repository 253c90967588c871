#include <bits/stdc++.h>
using namespace std;

int n, a[100005];
bool used[100005];

int go(int i) {
  if (i == n) return n > 1 && used[0] && used[n - 1] ? -2000000000 : 0;
  int best = go(i + 1);
  if (i == 0 || !used[i - 1]) {
    used[i] = true;
    best = max(best, a[i] + go(i + 1));
    used[i] = false;
  }
  return best;
}

int main() {
  int t;
  cin >> t;
  while (t--) {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    cout << go(0) << "\n";
  }
}
