#include <bits/stdc++.h>
using namespace std;

int main() {
  long long n, k;
  string s;
  cin >> n >> k >> s;
  vector<int> border(n);
  for (int i = 1; i < n; i++) {
    int j = border[i - 1];
    while (j > 0 && s[i] != s[j]) j = border[j - 1];
    border[i] = j + (s[i] == s[j]);
  }
  cout << n + (k - 1) * (n - border[n - 1]) << "\n";
}
