#include <cstdio>

const int MOD = 924844033;
long long size[100000];

long long invert_modular(long long value) {
  long long result = 1;
  for (int exponent = MOD - 2; exponent > 0; exponent /= 2, value = value * value % MOD)
    if (exponent % 2) result = result * value % MOD;
  return result;
}

int main() {
  int n, zero_count = 0;
  long long product = 1, total = 0;
  scanf("%d", &n);
  for (int i = 0, plain, striped; i < n; i++) {
    scanf("%d %d", &plain, &striped);
    size[i] = (plain + striped) % MOD;
    if (size[i] == 0) zero_count++;
    else product = product * size[i] % MOD;
  }
  for (int i = 0; i < n; i++) {
    if (size[i] == 0) total += zero_count == 1 ? product : 0;
    else total += zero_count == 0 ? product * invert_modular(size[i]) % MOD : 0;
  }
  printf("%lld\n", total % MOD);
}
