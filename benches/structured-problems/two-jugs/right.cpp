#include <cstdio>

long long extend_gcd(long long a, long long b, long long &x, long long &y) {
  if (b == 0) {
    x = 1, y = 0;
    return a;
  }
  long long divisor = extend_gcd(b, a % b, y, x);
  y -= a / b * x;
  return divisor;
}

int main() {
  long long a, b, x, y;
  scanf("%lld %lld", &a, &b);
  long long divisor = extend_gcd(a, b, x, y);
  if (divisor < 0) x = -x, y = -y;
  printf("%lld %lld\n", x, y);
}
