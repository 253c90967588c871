#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, k;
  scanf("%d %d", &n, &k);
  vector<int> a(n);
  multiset<int> window;
  int best = INT_MAX;
  for (int i = 0; i < n; i++) {
    scanf("%d", &a[i]);
    if (i >= k) window.erase(window.find(a[i - k]));
    window.insert(a[i]);
    if (i >= k - 1) best = min(best, *window.rbegin() - *window.begin());
  }
  printf("%d\n", best);
}
