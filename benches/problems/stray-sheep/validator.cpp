#include <iostream>
#include <vector>
using namespace std;

struct P {
  long long x, y;
};

int side(P a, P b, P c) {
  long long v = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  return (v > 0) - (v < 0);
}

bool on(P a, P b, P p) { return !side(a, b, p) && (a.x - p.x) * (b.x - p.x) + (a.y - p.y) * (b.y - p.y) <= 0; }

// The polygon is simple if no corner lies on another edge and no two edges cross.
int main() {
  int n;
  cin >> n;
  vector<P> p(n);
  for (P &q : p) cin >> q.x >> q.y;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      P a = p[i], b = p[(i + 1) % n], c = p[j], d = p[(j + 1) % n];
      if (j != i && j != (i + 1) % n && on(a, b, c)) return 1;
      if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 1;
    }
}
