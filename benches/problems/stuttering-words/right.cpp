#include <cstdio>
typedef long long ll;
const ll MOD = 1000000007;

ll power(ll b, ll e) {
  ll r = 1;
  for (; e; e >>= 1, b = b * b % MOD)
    if (e & 1) r = r * b % MOD;
  return r;
}

int main() {
  ll n, k;
  scanf("%lld %lld", &n, &k);
  ll all = power(k, n), smooth = k * power(k - 1, n - 1) % MOD;
  printf("%lld\n", (all - smooth + MOD) % MOD);
}
