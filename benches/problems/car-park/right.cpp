#include <algorithm>
#include <cstdio>
using namespace std;

int overlap(int a, int b, int c, int d) { return max(0, min(b, d) - max(a, c)); }

int main() {
  int day, night, cars;
  scanf("%d %d %d", &day, &night, &cars);
  while (cars--) {
    int h1, m1, h2, m2;
    scanf("%d:%d %d:%d", &h1, &m1, &h2, &m2);
    int from = h1 * 60 + m1, to = h2 * 60 + m2;
    if (to <= from) to += 1440;
    int light = overlap(from, to, 480, 1200) + overlap(from, to, 1920, 2640);
    printf("%d\n", light * day + (to - from - light) * night);
  }
}
