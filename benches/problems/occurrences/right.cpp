#include <bits/stdc++.h>
using namespace std;

int main() {
  string text, pattern;
  cin >> text >> pattern;
  string s = pattern + "#" + text;
  vector<int> border(s.size());
  int found = 0;
  for (size_t i = 1; i < s.size(); i++) {
    int k = border[i - 1];
    while (k > 0 && s[i] != s[k]) k = border[k - 1];
    border[i] = k + (s[i] == s[k]);
    found += border[i] == (int)pattern.size();
  }
  cout << found << "\n";
}
