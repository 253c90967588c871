#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  cin >> n >> m;
  vector<pair<int, int>> rules(m);
  for (auto &[a, b] : rules) cin >> a >> b;
  vector<int> order(n);
  iota(order.begin(), order.end(), 1);
  auto place = [&](int course) { return find(order.begin(), order.end(), course); };
  auto broken = [&](pair<int, int> rule) { return place(rule.first) > place(rule.second); };
  while (any_of(rules.begin(), rules.end(), broken)) next_permutation(order.begin(), order.end());
  for (int course : order) cout << course << " ";
  cout << "\n";
}
