#include <bits/stdc++.h>
using namespace std;

int main() {
  string s;
  cin >> s;
  int n = s.size();
  for (int i = 0; i < n; i++) {
    if (s[i] != '?') continue;
    char before = s[(i + n - 1) % n], after = s[(i + 1) % n];
    for (char c : {'R', 'G', 'B'})
      if (c != before && c != after) s[i] = c;
  }
  for (int i = 0; i < n; i++)
    if (s[i] == s[(i + 1) % n]) return puts("-1"), 0;
  cout << s << "\n";
}
