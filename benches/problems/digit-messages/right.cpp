#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  string s;
  cin >> n >> s;
  vector<int> ways(n + 1);
  ways[0] = 1;
  for (int i = 1; i <= n; i++) {
    if (s[i - 1] != '0') ways[i] = ways[i - 1];
    if (i < 2) continue;
    int two = (s[i - 2] - '0') * 10 + s[i - 1] - '0';
    if (two >= 10 && two <= 26) ways[i] = (ways[i] + ways[i - 2]) % 1000000007;
  }
  cout << ways[n] << "\n";
}
