#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<string> name(n);
  vector<int> points(n);
  for (int i = 0; i < n; i++) cin >> name[i] >> points[i];
  auto total = [&](int who, int last) {
    int sum = 0;
    for (int i = 0; i <= last; i++)
      if (name[i] == name[who]) sum += points[i];
    return sum;
  };
  int best = INT_MIN;
  for (int i = 0; i < n; i++) best = max(best, total(i, n - 1));
  for (int i = 0; i < n; i++)
    if (total(i, n - 1) == best && total(i, i) >= best) {
      cout << name[i] << "\n";
      break;
    }
}
