#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, k;
  string tune;
  cin >> n >> k >> tune;
  // id[i] names the len notes from i on; two overlapping names make a longer one.
  vector<int> id(tune.begin(), tune.end());
  for (int len = 1; len < k;) {
    int step = min(len, k - len);
    vector<pair<long long, int>> keys;
    for (int i = 0; i + len + step <= n; i++) keys.push_back({id[i] * 1000000LL + id[i + step], i});
    sort(keys.begin(), keys.end());
    id.resize(keys.size());
    for (int i = 0, name = 0; i < (int)keys.size(); i++) {
      name += i && keys[i].first != keys[i - 1].first;
      id[keys[i].second] = name;
    }
    len += step;
  }
  cout << set<int>(id.begin(), id.end()).size() << "\n";
}
