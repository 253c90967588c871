#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int percent() {
  double x;
  scanf("%lf", &x);
  return (int)round(x * 100);
}

int main() {
  int n;
  scanf("%d", &n);
  int q = percent();
  vector<pair<int, int>> bottles(n);
  for (auto &b : bottles) {
    scanf("%d", &b.second);
    b.first = q - percent();
  }
  sort(bottles.begin(), bottles.end());
  double spare = 0, litres = 0;
  for (auto [lack, v] : bottles) {
    double take = lack <= 0 ? v : min((double)v, spare / lack);
    spare -= take * lack;
    litres += take;
  }
  printf("%.9f\n", max(litres, 0.0));
}
