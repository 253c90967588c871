#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<int> d(n), w(m), c(m);
  for (int &x : d) scanf("%d", &x);
  for (int j = 0; j < m; j++) scanf("%d %d", &w[j], &c[j]);
  vector<long long> dp(n + 1, 1e18);
  dp[n] = 0;
  for (int i = n - 1; i >= 0; i--)
    for (int j = 0; j < m; j++) {
      int to = lower_bound(d.begin(), d.end(), d[i] + w[j]) - d.begin();
      dp[i] = min(dp[i], dp[to] + c[j]);
    }
  printf("%lld\n", dp[0]);
}
