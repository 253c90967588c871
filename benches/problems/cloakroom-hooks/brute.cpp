#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  set<int> empty;
  for (int hook = 1; hook <= n; hook++) empty.insert(empty.end(), hook);
  for (int wish; m--;) {
    scanf("%d", &wish);
    auto it = empty.lower_bound(wish);
    if (it == empty.end()) puts("floor");
    else printf("%d\n", *it), empty.erase(it);
  }
}
