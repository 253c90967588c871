#include <bits/stdc++.h>
using namespace std;

const long long MOD = 1e9 + 7;

int main() {
  int n, l, r, m;
  scanf("%d %d %d %d", &n, &l, &r, &m);
  vector<bool> wet(n + 1);
  for (int p; m--;) scanf("%d", &p), wet[p] = true;
  vector<long long> ways(n + 1);
  ways[0] = 1;
  long long window = 0;
  for (int i = 1; i <= n; i++) {
    if (i >= l) window = (window + ways[i - l]) % MOD;
    if (i > r) window = (window - ways[i - r - 1] + MOD) % MOD;
    if (!wet[i]) ways[i] = window;
  }
  printf("%lld\n", ways[n]);
}
