#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> p(n + 1), total(n + 1);
  for (int i = 2; i <= n; i++) cin >> p[i];
  for (int i = 1, f; i <= n; i++) {
    cin >> f;
    for (int v = i; v; v = p[v]) total[v] += f;
  }
  for (int i = 1; i <= n; i++) cout << total[i] << " ";
  cout << "\n";
}
