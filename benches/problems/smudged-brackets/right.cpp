#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
  string s;
  cin >> s;
  int n = s.size(), depth = 0;
  int spare = n / 2 - count(s.begin(), s.end(), '(');
  bool ok = true;
  for (char &c : s) {
    if (c == '?') c = spare-- > 0 ? '(' : ')';
    depth += c == '(' ? 1 : -1;
    if (depth < 0) ok = false;
  }
  cout << (ok && depth == 0 ? s : "impossible") << "\n";
}
