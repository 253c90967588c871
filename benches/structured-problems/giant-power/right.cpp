#include <cstdio>

const int MOD = 1000003;

long long read_modulo(int modulus) {
  char digits[1002];
  scanf("%s", digits);
  long long value = 0;
  for (int i = 0; digits[i]; i++) value = (value * 10 + digits[i] - '0') % modulus;
  return value;
}

int main() {
  long long base = read_modulo(MOD);
  long long exponent = read_modulo(MOD - 1) + MOD - 1, result = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % MOD)
    if (exponent % 2) result = result * base % MOD;
  printf("%lld\n", result);
}
