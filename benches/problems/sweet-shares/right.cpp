#include <cstdio>
typedef long long ll;
const int MOD = 998244353, N = 2000005;
ll fact[N];

ll inverse(ll b) {
  ll r = 1;
  for (int e = MOD - 2; e; e /= 2, b = b * b % MOD)
    if (e % 2) r = r * b % MOD;
  return r;
}

int main() {
  fact[0] = 1;
  for (int i = 1; i < N; i++) fact[i] = fact[i - 1] * i % MOD;
  int t;
  scanf("%d", &t);
  while (t--) {
    int n, k;
    scanf("%d %d", &n, &k);
    printf("%lld\n", fact[n + k - 1] * inverse(fact[n] * fact[k - 1] % MOD) % MOD);
  }
}
