#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<string> team(n);
  vector<int> points(n);
  for (int i = 0; i < n; i++) cin >> team[i] >> points[i];
  auto total = [&](const string &name) {
    int sum = 0;
    for (int i = 0; i < n; i++)
      if (team[i] == name) sum += points[i];
    return sum;
  };
  set<string> names(team.begin(), team.end());
  set<pair<int, string>> rows;
  for (auto &a : names) {
    int place = 1;
    for (auto &b : names) place += total(b) > total(a);
    rows.insert({place, a});
  }
  for (auto &row : rows) cout << row.first << " " << row.second << " " << total(row.second) << "\n";
}
