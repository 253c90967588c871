#include <bits/stdc++.h>
using namespace std;

vector<vector<int>> staff;

int minutes(int v) {
  vector<int> times;
  for (int child : staff[v]) times.push_back(minutes(child));
  sort(times.begin(), times.end());
  int best = 1e9;
  do {
    int last = 0;
    for (int i = 0; i < (int)times.size(); i++) last = max(last, i + 1 + times[i]);
    best = min(best, last);
  } while (next_permutation(times.begin(), times.end()));
  return best;
}

int main() {
  int n;
  cin >> n;
  staff.resize(n + 1);
  for (int v = 2, boss; v <= n; v++) {
    cin >> boss;
    staff[boss].push_back(v);
  }
  cout << minutes(1) << "\n";
}
