#include <bits/stdc++.h>
using namespace std;

using P = complex<long long>;

long long cross(P a, P b) { return a.real() * b.imag() - a.imag() * b.real(); }
long long dot(P a, P b) { return a.real() * b.real() + a.imag() * b.imag(); }
bool on(P p, P a, P b) { return cross(a - p, b - p) == 0 && dot(a - p, b - p) <= 0; }
bool splits(P a, P b, P c, P d) { return cross(b - a, c - a) * cross(b - a, d - a) < 0; }

int main() {
  int n;
  cin >> n;
  vector<P> p;
  for (int i = 0, x, y; i < n; i++) cin >> x >> y, p.emplace_back(x, y);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      P a = p[i], b = p[(i + 1) % n], c = p[j], d = p[(j + 1) % n];
      bool touches = j != i && j != (i + 1) % n && on(c, a, b);
      if (touches || (splits(a, b, c, d) && splits(c, d, a, b))) {
        cerr << "the polygon is not simple\n";
        return 1;
      }
    }
}
