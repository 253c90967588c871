#include <bits/stdc++.h>
using namespace std;

int main() {
  double xa, ya, ra, xb, yb, rb;
  cin >> xa >> ya >> ra >> xb >> yb >> rb;
  // Put the centres at 0 and d on the x axis, and add up thin strips.
  double d = hypot(xa - xb, ya - yb), lo = max(-ra, d - rb), hi = min(ra, d + rb), area = 0;
  const int STRIPS = 100000;
  for (int i = 0; lo < hi && i < STRIPS; i++) {
    double x = lo + (hi - lo) * (i + 0.5) / STRIPS;
    double square = min(ra * ra - x * x, rb * rb - (x - d) * (x - d));
    area += 2 * sqrt(max(0.0, square)) * (hi - lo) / STRIPS;
  }
  printf("%.8f\n", area);
}
