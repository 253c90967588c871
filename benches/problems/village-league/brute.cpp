#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  cin >> n >> m;
  map<string, pair<int, int>> record;
  for (string s; n--;) cin >> s, record[s];
  while (m--) {
    string a, b, s;
    cin >> a >> b >> s;
    int lead = s[0] - s[2];
    record[a].second += lead;
    record[b].second -= lead;
    if (lead == 0) record[a].first++, record[b].first++;
    else record[lead > 0 ? a : b].first += 3;
  }
  set<pair<int, string>> table;
  for (auto &team : record) {
    int place = 1;
    for (auto &other : record) place += other.second > team.second;
    table.insert({place, team.first});
  }
  for (auto &[place, name] : table) cout << place << " " << name << " " << record[name].first << "\n";
}
