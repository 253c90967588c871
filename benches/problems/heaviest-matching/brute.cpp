#include <bits/stdc++.h>
using namespace std;

int n, u[200005], v[200005], w[200005];
bool used[200005];

long long best(int i) {
  if (i == n - 1) return 0;
  long long result = best(i + 1);
  if (!used[u[i]] && !used[v[i]]) {
    used[u[i]] = used[v[i]] = true;
    result = max(result, w[i] + best(i + 1));
    used[u[i]] = used[v[i]] = false;
  }
  return result;
}

int main() {
  cin >> n;
  for (int i = 0; i < n - 1; i++) cin >> u[i] >> v[i] >> w[i];
  cout << best(0) << "\n";
}
