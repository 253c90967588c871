#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, v;
  cin >> n >> v;
  vector<long long> exact(v + 50001, LLONG_MAX / 2);
  exact[0] = 0;
  for (int litres, price; n--;) {
    cin >> litres >> price;
    for (size_t j = litres; j < exact.size(); j++) exact[j] = min(exact[j], exact[j - litres] + price);
  }
  cout << *min_element(exact.begin() + v, exact.end()) << "\n";
}
