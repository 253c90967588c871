#include <iostream>
#include <vector>
using namespace std;

vector<long long> h;

bool go(int i, long long previous, long long carried) {
  long long have = h[i] + carried;
  if (i + 1 == (int)h.size()) return have > previous;
  for (long long keep = previous + 1; keep <= have; keep++)
    if (go(i + 1, keep, have - keep)) return true;
  return false;
}

int main() {
  int t;
  cin >> t;
  while (t--) {
    int n;
    cin >> n;
    h.resize(n);
    for (auto &x : h) cin >> x;
    cout << (go(0, -1, 0) ? "Yes" : "No") << endl;
  }
}
