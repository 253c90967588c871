#include <bits/stdc++.h>
using namespace std;

int main() {
  long long n, s;
  cin >> n >> s;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  while (s--) ++*min_element(a.begin(), a.end());
  cout << *min_element(a.begin(), a.end()) << "\n";
}
