#include <bits/stdc++.h>
using namespace std;

const long long INF = 1e18;

int main() {
  int n, v;
  cin >> n >> v;
  vector<int> litres(n), price(n);
  for (int i = 0; i < n; i++) cin >> litres[i] >> price[i];
  vector<long long> cost(v + 1, INF);
  cost[0] = 0;
  for (int need = 1; need <= v; need++)
    for (int i = 0; i < n; i++) cost[need] = min(cost[need], cost[max(0, need - litres[i])] + price[i]);
  cout << cost[v] << "\n";
}
