#include <cstdio>

long long n, k, p, inverse[100000];

int main() {
  scanf("%lld %lld %lld", &n, &k, &p);
  inverse[1] = 1;
  for (int i = 2; i < p; i++) inverse[i] = (p - p / i) * inverse[p % i] % p;
  long long result = 1;
  for (; k > 0; n /= p, k /= p) {
    long long top = n % p, bottom = k % p;
    if (2 * bottom > top && bottom <= top) bottom = top - bottom;
    for (int i = 1; i <= bottom && result != 0; i++) result = result * (top - i + 1) % p * inverse[i] % p;
  }
  printf("%lld\n", result);
}
