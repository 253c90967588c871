#include <bits/stdc++.h>
using namespace std;

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto &x : a) scanf("%lld", &x);
    sort(a.begin(), a.end());
    long long best = LLONG_MIN;
    for (int low = 0; low <= 4; low += 2) {
      long long product = 1;
      for (int i = 0; i < low; i++) product *= a[i];
      for (int i = 1; i <= 5 - low; i++) product *= a[n - i];
      best = max(best, product);
    }
    printf("%lld\n", best);
  }
}
