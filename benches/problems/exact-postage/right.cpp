#include <bits/stdc++.h>
using namespace std;

int main() {
  long long a, b, n;
  cin >> a >> b >> n;
  for (long long x = 0; x < b && x * a <= n; x++)
    if ((n - x * a) % b == 0) {
      cout << x << " " << (n - x * a) / b << "\n";
      return 0;
    }
  cout << "-1\n";
}
