#include <cstdio>
#include <map>
#include <unordered_map>

int main() {
  int n;
  scanf("%d", &n);
  std::map<long long, int> scan_counts;
  for (long long badge; n--;) {
    scanf("%lld", &badge);
    printf("%d\n", scan_counts[badge]++);
  }
}
