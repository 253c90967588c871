#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<string> a(n);
  for (auto &s : a) cin >> s;
  sort(a.begin(), a.end());
  string best;
  do {
    string row;
    for (auto &s : a) row += s;
    best = max(best, row);
  } while (next_permutation(a.begin(), a.end()));
  while (best.size() > 1 && best[0] == '0') best.erase(0, 1);
  cout << best << "\n";
}
