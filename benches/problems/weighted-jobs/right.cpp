#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<array<int, 3>> jobs(n);
  for (auto &[b, a, p] : jobs) scanf("%d %d %d", &a, &b, &p);
  sort(jobs.begin(), jobs.end());
  map<int, long long> by_day{{0, 0}};
  long long best = 0;
  for (auto [b, a, p] : jobs) {
    best = max(best, prev(by_day.lower_bound(a))->second + p);
    by_day[b] = best;
  }
  printf("%lld\n", best);
}
