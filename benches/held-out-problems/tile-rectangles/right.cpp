#include <algorithm>
#include <cstdio>

long long divisors[7000];
int divisor_count;

void add_prime(long long prime, int exponent) {
  int added_count = divisor_count * exponent, stride = divisor_count;
  for (int i = 0; i < added_count; i++) divisors[stride + i] = divisors[i] * prime;
  divisor_count += added_count;
}

int main() {
  long long area, checksum = 0;
  scanf("%lld", &area);
  divisors[divisor_count++] = 1;
  for (long long prime = 2; prime * prime <= area; prime++) {
    int exponent = 0;
    while (area % prime == 0) area /= prime, exponent++;
    add_prime(prime, exponent);
  }
  if (area > 1) add_prime(area, 1);
  std::sort(divisors, divisors + divisor_count);
  for (int i = 0; i < divisor_count; i++) checksum ^= divisors[i] * (i + 1);
  printf("%d %lld\n", divisor_count, checksum);
}
