#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<string> words(n);
  for (auto &w : words) cin >> w;
  sort(words.begin(), words.end(), [](const string &a, const string &b) { return a + b < b + a; });
  for (auto &w : words) cout << w;
  cout << "\n";
}
