#include <cstdio>

const long long MOD = 754974721;

long long compute_power(long long base, long long exponent) {
  long long result = 1;
  for (base %= MOD; exponent > 0; exponent /= 2, base = base * base % MOD)
    if (exponent % 2) result = result * base % MOD;
  return result;
}

int main() {
  long long r, n;
  scanf("%lld %lld", &r, &n);
  if (r % MOD == 1) printf("%lld\n", n % MOD);
  else printf("%lld\n", (compute_power(r, n) + MOD - 1) * compute_power(r - 1, MOD - 2) % MOD);
}
