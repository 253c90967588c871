#include <bits/stdc++.h>
using namespace std;

int main() {
  string s;
  cin >> s;
  int copies[128] = {};
  for (char c : s) copies[(int)c]++;
  auto rank = [&](char c) { return make_pair(-copies[(int)c], c); };
  sort(s.begin(), s.end(), [&](char a, char b) { return rank(a) < rank(b); });
  string result = s;
  size_t at = 0;
  for (char c : s) {
    result[at] = c;
    at += 2;
    if (at >= s.size()) at = 1;
  }
  cout << result << "\n";
}
