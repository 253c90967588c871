#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m, x;
  scanf("%d %d", &n, &m);
  multiset<int> prices;
  while (n--) scanf("%d", &x), prices.insert(x);
  while (m--) {
    scanf("%d", &x);
    auto it = prices.upper_bound(x);
    if (it == prices.begin()) {
      puts("-1");
    } else {
      printf("%d\n", *--it);
      prices.erase(it);
    }
  }
}
