#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> t(n);
  for (int &x : t) cin >> x;
  sort(t.begin(), t.end());
  long long total = 0;
  while (n > 3) {
    int escort = 2 * t[0] + t[n - 1] + t[n - 2];
    int together = t[0] + 2 * t[1] + t[n - 1];
    total += min(escort, together);
    n -= 2;
  }
  total += n == 3 ? t[0] + t[1] + t[2] : t[n - 1];
  cout << total << endl;
}
