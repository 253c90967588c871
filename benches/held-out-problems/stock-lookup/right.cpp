#include <cstdio>
#include <set>
#include <unordered_set>

int main() {
  int n, q, found_count = 0;
  scanf("%d %d", &n, &q);
  std::set<int> stock;
  for (int code; n--;) scanf("%d", &code), stock.insert(code);
  for (int code; q--;) scanf("%d", &code), found_count += stock.count(code);
  printf("%d\n", found_count);
}
