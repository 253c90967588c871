#include <iostream>
#include <vector>
using namespace std;

int n;
vector<long long> d, e;
vector<int> now, best, used;

void go(long long day) {
  if (now.size() > best.size()) best = now;
  for (int i = 0; i < n; i++) {
    if (used[i] || day + d[i] > e[i]) continue;
    used[i] = 1;
    now.push_back(i + 1);
    go(day + d[i]);
    now.pop_back();
    used[i] = 0;
  }
}

int main() {
  cin >> n;
  d.resize(n), e.resize(n), used.resize(n);
  for (int i = 0; i < n; i++) cin >> d[i] >> e[i];
  go(0);
  cout << best.size() << "\n";
  for (int i : best) cout << i << " ";
  cout << "\n";
}
