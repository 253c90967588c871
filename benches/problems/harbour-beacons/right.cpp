#include <bits/stdc++.h>
using namespace std;

typedef long long ll;

int main() {
  ll n;
  int k;
  cin >> n >> k;
  vector<ll> p(k);
  for (ll &x : p) cin >> x;
  __int128 sum = 0;
  for (int mask = 1; mask < 1 << k; mask++) {
    __int128 period = 1;
    for (int i = 0; i < k && period <= n; i++)
      if (mask >> i & 1) period = period / __gcd((ll)period, p[i]) * p[i];
    sum += __builtin_parity(mask) ? n / period : -(n / period);
  }
  cout << (ll)sum << "\n";
}
