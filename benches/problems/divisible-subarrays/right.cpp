#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  long long k, prefix = 0, answer = 0;
  cin >> n >> k;
  map<long long, int> seen{{0, 1}};
  while (n--) {
    long long x;
    cin >> x;
    prefix = ((prefix + x) % k + k) % k;
    answer += seen[prefix]++;
  }
  cout << answer << "\n";
}
