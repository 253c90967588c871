#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n;
  long long h;
  cin >> n >> h;
  vector<long long> at(n);
  for (auto &x : at) cin >> x;
  for (long long k = 1;; k++) {
    long long damage = k;
    for (int i = 0; i + 1 < n; i++) damage += min(k, at[i + 1] - at[i]);
    if (damage >= h) {
      cout << k << endl;
      return 0;
    }
  }
}
