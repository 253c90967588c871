#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  priority_queue<int, vector<int>, greater<int>> taken;
  long long purse = 0;
  for (int i = 0; i < n; i++) {
    int a;
    cin >> a;
    if (purse + a >= 0) {
      purse += a;
      taken.push(a);
    } else if (!taken.empty() && taken.top() < a) {
      purse += a - taken.top();
      taken.pop();
      taken.push(a);
    }
  }
  cout << taken.size() << "\n";
}
