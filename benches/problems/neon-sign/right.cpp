#include <iostream>
#include <string>
using namespace std;

int n, fenwick[100005];

void toggle(int p, char c) {
  for (; p <= n; p += p & -p) fenwick[p] ^= 1 << (c - 'a');
}

int prefix(int p) {
  int mask = 0;
  for (; p; p -= p & -p) mask ^= fenwick[p];
  return mask;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int q;
  string s;
  cin >> n >> q >> s;
  for (int i = 0; i < n; i++) toggle(i + 1, s[i]);
  while (q--) {
    int type, l, r;
    cin >> type >> l;
    if (type == 1) {
      char c;
      cin >> c;
      toggle(l, s[l - 1]);
      toggle(l, s[l - 1] = c);
    } else {
      cin >> r;
      cout << (__builtin_popcount(prefix(r) ^ prefix(l - 1)) <= 1 ? "YES\n" : "NO\n");
    }
  }
}
