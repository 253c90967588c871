#include <cstdio>
#include <map>
#include <numeric>

int main() {
  int n;
  scanf("%d", &n);
  std::map<std::pair<int, int>, int> counts;
  long long pair_count = 0;
  for (int width, height; n--;) {
    scanf("%d %d", &width, &height);
    int divisor = std::gcd(width, height);
    pair_count += counts[{width / divisor, height / divisor}]++;
  }
  printf("%lld\n", pair_count);
}
