#include <bits/stdc++.h>
using namespace std;

int main(int, char **argv) {
  ifstream in(argv[1]), answer(argv[2]);
  auto wrong = [&](const string &why) {
    ofstream(string(argv[3]) + "/judgemessage.txt") << why << "\n";
    return 43;
  };
  int t;
  in >> t;
  string got, expected;
  while (t--) {
    long long v, a, b, c;
    in >> v;
    answer >> expected;
    if (expected == "YES") answer >> a >> b >> c;
    if (!(cin >> got) || got != expected) return wrong("expected " + expected + " for " + to_string(v));
    if (got == "NO") continue;
    if (!(cin >> a >> b >> c) || min({a, b, c}) < 2 || max({a, b, c}) > v || a == b || b == c ||
        a == c || (__int128)a * b * c != v)
      return wrong("bad sides for " + to_string(v));
  }
  return cin >> got ? wrong("extra output") : 42;
}
