#include <cstdio>

long long invert_modulo(long long value, long long modulus) {
  value %= modulus;
  return value <= 1 ? value : modulus - invert_modulo(modulus, value) * modulus / value;
}

int main() {
  long long a, b, r, s;
  scanf("%lld %lld %lld %lld", &a, &b, &r, &s);
  long long difference = ((s - r) % b + b) % b;
  printf("%lld\n", r + difference * invert_modulo(a, b) % b * a);
}
