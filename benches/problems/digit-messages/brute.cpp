#include <iostream>
#include <string>
using namespace std;

string s;

long long go(size_t i) {
  if (i == s.size()) return 1;
  long long ways = 0;
  for (int letter = 1; letter <= 26; letter++) {
    string code = to_string(letter);
    if (s.compare(i, code.size(), code) == 0) ways += go(i + code.size());
  }
  return ways % 1000000007;
}

int main() {
  int n;
  cin >> n >> s;
  cout << go(0) << endl;
}
