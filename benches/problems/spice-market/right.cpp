#include <bits/stdc++.h>
using namespace std;

struct Spice {
  long long w, v;
};

int main() {
  int n;
  long long room;
  scanf("%d %lld", &n, &room);
  vector<Spice> spices(n);
  for (auto &s : spices) scanf("%lld %lld", &s.w, &s.v);
  sort(spices.begin(), spices.end(), [](Spice a, Spice b) { return a.v * b.w > b.v * a.w; });
  double worth = 0;
  for (auto s : spices) {
    long long take = min(room, s.w);
    worth += 1.0 * take * s.v / s.w;
    room -= take;
  }
  printf("%.9f\n", worth);
}
