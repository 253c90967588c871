#include <iostream>
#include <vector>
using namespace std;

int main() {
  long long n, total = 0;
  int k;
  cin >> n >> k;
  vector<long long> p(k);
  for (auto &x : p) cin >> x;
  for (long long second = 1; second <= n; second++) {
    bool flash = false;
    for (auto x : p) flash |= second % x == 0;
    total += flash;
  }
  cout << total << "\n";
}
