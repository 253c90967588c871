#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<pair<long long, long long>> p(n);
  for (auto &[x, y] : p) scanf("%lld %lld", &x, &y);
  sort(p.begin(), p.end());
  set<pair<long long, long long>> strip;
  long long best = LLONG_MAX;
  int oldest = 0;
  for (auto [x, y] : p) {
    long long d = sqrtl(best) + 1;
    for (; x - p[oldest].first > d; oldest++) strip.erase({p[oldest].second, p[oldest].first});
    auto it = strip.lower_bound({y - d, LLONG_MIN});
    for (; it != strip.end() && it->first <= y + d; ++it) {
      long long dx = x - it->second, dy = y - it->first;
      best = min(best, dx * dx + dy * dy);
    }
    strip.insert({y, x});
  }
  printf("%lld\n", best);
}
