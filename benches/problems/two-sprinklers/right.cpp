#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
using namespace std;

double slice(double r, double other, double d) {
  double cosine = (r * r + d * d - other * other) / (2 * r * d);
  double angle = 2 * acos(max(-1.0, min(1.0, cosine)));
  return r * r * (angle - sin(angle)) / 2;
}

int main() {
  double xa, ya, ra, xb, yb, rb;
  scanf("%lf %lf %lf %lf %lf %lf", &xa, &ya, &ra, &xb, &yb, &rb);
  double d = hypot(xa - xb, ya - yb), area;
  if (d >= ra + rb) {
    area = 0;
  } else if (d <= abs(ra - rb)) {
    area = acos(-1.0) * min(ra, rb) * min(ra, rb);
  } else {
    area = slice(ra, rb, d) + slice(rb, ra, d);
  }
  printf("%.8f\n", area);
}
