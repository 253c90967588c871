#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int n;
vector<int> a;

int go(int i, long long purse) {
  if (i == n) return 0;
  int best = go(i + 1, purse);
  if (purse + a[i] >= 0) best = max(best, 1 + go(i + 1, purse + a[i]));
  return best;
}

int main() {
  cin >> n;
  a.resize(n);
  for (int &x : a) cin >> x;
  cout << go(0, 0) << endl;
}
