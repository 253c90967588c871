#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  long long s;
  scanf("%d %lld", &n, &s);
  vector<int> a(n);
  for (int &x : a) scanf("%d", &x);
  long long lo = 1, hi = 2e9;
  while (lo < hi) {
    long long mid = (lo + hi + 1) / 2, need = 0;
    for (int x : a) need += max(0LL, mid - x);
    if (need <= s) lo = mid;
    else hi = mid - 1;
  }
  printf("%lld\n", lo);
}
