#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
typedef long long ll;

int main() {
  int n;
  ll h;
  cin >> n >> h;
  vector<ll> at(n);
  for (ll &x : at) cin >> x;
  vector<ll> gaps;
  for (int i = 1; i < n; i++) gaps.push_back(at[i] - at[i - 1]);
  sort(gaps.begin(), gaps.end());
  ll open = n;
  for (ll gap : gaps) {
    if (gap * open >= h) break;
    h -= gap;
    open--;
  }
  cout << (h + open - 1) / open << endl;
}
