#include <bits/stdc++.h>
using namespace std;

int main() {
  double T, x[2], y[2], u[2], v[2];
  cin >> T;
  for (int i = 0; i < 2; i++) cin >> x[i] >> y[i] >> u[i] >> v[i];
  double dx = x[0] - x[1], dy = y[0] - y[1], du = u[0] - u[1], dv = v[0] - v[1];
  double speed2 = du * du + dv * dv;
  double t = speed2 == 0 ? 0 : -(dx * du + dy * dv) / speed2;
  if (t < 0) t = 0;
  if (t > T) t = T;
  printf("%.9f\n", hypot(dx + du * t, dy + dv * t));
}
