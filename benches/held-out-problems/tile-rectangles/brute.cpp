#include <cstdio>
#include <set>

int main() {
  long long area, index = 0, checksum = 0;
  scanf("%lld", &area);
  std::set<long long> divisors;
  for (long long d = 1; d * d <= area; d++)
    if (area % d == 0) divisors.insert({d, area / d});
  for (long long d : divisors) checksum ^= d * ++index;
  printf("%lld %lld\n", index, checksum);
}
