#include <bits/stdc++.h>
using namespace std;

int main() {
  string x, op, y;
  cin >> x >> op >> y;
  int sign = op == "add" ? 1 : -1;
  if (sign < 0 && make_pair(x.size(), x) < make_pair(y.size(), y)) swap(x, y), cout << '-';
  size_t width = max(x.size(), y.size()) + 1;
  x.insert(0, width - x.size(), '0');
  y.insert(0, width - y.size(), '0');
  int carry = 0;
  for (int i = width - 1; i >= 0; i--) {
    int digit = x[i] - '0' + sign * (y[i] - '0') + carry;
    carry = digit < 0 ? -1 : digit / 10;
    x[i] = '0' + (digit + 10) % 10;
  }
  cout << x.substr(min(x.find_first_not_of('0'), width - 1)) << "\n";
}
