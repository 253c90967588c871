#include <cstdio>
#include <cstdlib>

int query_distance(int u, int v) {
  printf("? %d %d\n", u, v);
  fflush(stdout);
  int distance;
  if (scanf("%d", &distance) != 1) exit(0);
  return distance;
}

int main() {
  int n, farthest = 1, best = 0;
  scanf("%d", &n);
  for (int sweep = 0; sweep < 2; sweep++) {
    int source = farthest;
    for (int v = 2; v <= n; v++) {
      int distance = query_distance(source, v);
      if (distance > best) best = distance, farthest = v;
    }
  }
  printf("! %d\n", best);
}
