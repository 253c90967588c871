#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  long long W, total = 0;
  scanf("%d %lld", &n, &W);
  vector<pair<int, int>> bags(n);
  for (int i = 0; i < n; i++) scanf("%d", &bags[i].first), bags[i].second = i + 1;
  sort(bags.rbegin(), bags.rend());
  vector<int> taken;
  for (auto [w, i] : bags)
    if (total + w <= W) total += w, taken.push_back(i);
  if (2 * total < W) return puts("-1"), 0;
  printf("%d\n", (int)taken.size());
  for (int i : taken) printf("%d ", i);
  puts("");
}
