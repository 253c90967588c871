#include <bits/stdc++.h>
using namespace std;

struct Point {
  long long x, y;
};

int side(Point a, Point b, Point p) {
  long long cross = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  return (cross > 0) - (cross < 0);
}

bool overlap(long long a, long long b, long long c, long long d) {
  return max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d));
}

int main() {
  Point a, b, c, d;
  cin >> a.x >> a.y >> b.x >> b.y >> c.x >> c.y >> d.x >> d.y;
  bool near = overlap(a.x, b.x, c.x, d.x) && overlap(a.y, b.y, c.y, d.y);
  bool across = side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
  puts(near && across ? "YES" : "NO");
}
