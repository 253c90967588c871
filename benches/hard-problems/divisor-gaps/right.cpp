#include <algorithm>
#include <cstdio>

int main() {
  int x, divisors[1400], count = 0;
  scanf("%d", &x);
  for (int d = 1; d * d <= x; d++)
    if (x % d == 0) {
      divisors[count++] = d;
      if (d * d != x) divisors[count++] = x / d;
    }
  std::sort(divisors, divisors + count);
  long long total = 0;
  for (int i = 1; i < count; i++) {
    long long gap = divisors[i] - divisors[i - 1];
    total += gap * gap;
  }
  printf("%lld\n", total);
}
