#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<pair<int, int>> acts(n);
  for (auto &[e, s] : acts) scanf("%d %d", &s, &e);
  sort(acts.begin(), acts.end());
  int a = 0, b = 0, filmed = 0;
  for (auto [e, s] : acts) {
    if (a <= s && (b > s || a >= b)) a = e, filmed++;
    else if (b <= s) b = e, filmed++;
  }
  printf("%d\n", filmed);
}
