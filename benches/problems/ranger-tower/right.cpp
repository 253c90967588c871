#include <bits/stdc++.h>
using namespace std;

auto direction(int x, int y) {
  return make_pair(x / gcd(x, y), y / gcd(x, y));
}

int main() {
  int n;
  scanf("%d", &n);
  set<decltype(direction(1, 1))> seen;
  for (int x, y; n--;) {
    scanf("%d %d", &x, &y);
    seen.insert(direction(x, y));
  }
  printf("%zu\n", seen.size());
}
