#include <bits/stdc++.h>
using namespace std;

string s;

bool palindrome(int l, int r) {
  while (l < r && s[l] == s[r]) l++, r--;
  return l >= r;
}

int main() {
  int n;
  cin >> n >> s;
  int l = 0, r = n - 1;
  while (l < r && s[l] == s[r]) l++, r--;
  bool possible = l >= r || (palindrome(l + 1, r) || palindrome(l, r - 1));
  puts(possible ? "Yes" : "No");
}
