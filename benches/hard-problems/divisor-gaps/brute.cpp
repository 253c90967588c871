#include <cstdio>
#include <set>

int main() {
  int x;
  scanf("%d", &x);
  std::set<int> divisors;
  for (int d = 1; d * d <= x; d++)
    if (x % d == 0) divisors.insert({d, x / d});
  long long total = 0, previous = 1;
  for (int d : divisors) total += (d - previous) * (d - previous), previous = d;
  printf("%lld\n", total);
}
