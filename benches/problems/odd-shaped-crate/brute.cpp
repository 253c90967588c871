#include <bits/stdc++.h>
using namespace std;

void solve(long long v) {
  for (long long a = 2; a * a * a <= v; a++)
    for (long long b = a + 1; a * b * b <= v; b++)
      if (v % (a * b) == 0 && v / (a * b) > b) {
        cout << "YES\n" << v / (a * b) << " " << b << " " << a << "\n";
        return;
      }
  cout << "NO\n";
}

int main() {
  int t;
  cin >> t;
  for (long long v; t-- && cin >> v;) solve(v);
}
