#include <bits/stdc++.h>
using namespace std;

bool before[26][26];

int main() {
  int n;
  cin >> n;
  vector<string> w(n);
  for (auto &s : w) cin >> s;
  for (int i = 0; i + 1 < n; i++) {
    auto [a, b] = mismatch(w[i].begin(), w[i].end(), w[i + 1].begin(), w[i + 1].end());
    if (b == w[i + 1].end()) return puts("impossible"), 0;
    if (a != w[i].end()) before[*a - 'a'][*b - 'a'] = true;
  }
  for (int k = 0; k < 26; k++)
    for (int i = 0; i < 26; i++)
      for (int j = 0; j < 26; j++) before[i][j] |= before[i][k] && before[k][j];
  set<pair<int, char>> order;
  for (int i = 0; i < 26; i++) {
    if (before[i][i]) return puts("impossible"), 0;
    order.insert({-int(count(before[i], before[i] + 26, true)), char('a' + i)});
  }
  for (auto &letter : order) putchar(letter.second);
  puts("");
}
