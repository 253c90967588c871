#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n, m;
  cin >> n >> m;
  vector<int> a(m), b(m), price(m);
  for (int i = 0; i < m; i++) cin >> a[i] >> b[i] >> price[i];
  const long long INF = 1e18;
  long long best = INF;
  for (int half = 0; half < m; half++) {
    vector<long long> d(n + 1, INF);
    d[1] = 0;
    for (int round = 0; round < n; round++)
      for (int i = 0; i < m; i++) d[b[i]] = min(d[b[i]], d[a[i]] + (i == half ? price[i] / 2 : price[i]));
    best = min(best, d[n]);
  }
  cout << (best == INF ? -1 : best) << "\n";
}
