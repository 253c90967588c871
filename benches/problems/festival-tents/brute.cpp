#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, q;
  cin >> n >> q;
  vector<int> a(n + 1);
  for (int i = 1; i <= n; i++) cin >> a[i];
  while (q--) {
    string op;
    int x;
    cin >> op >> x;
    if (op == "SET") {
      cin >> a[x];
      continue;
    }
    int p = 1;
    while (p <= n && a[p] < x) p++;
    if (p <= n) a[p] -= x;
    cout << (p <= n ? p : 0) << "\n";
  }
}
