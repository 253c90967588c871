#include <cstdio>
#include <cstdlib>

int query_sum(int i, int j) {
  printf("? %d %d\n", i, j);
  fflush(stdout);
  int sum;
  if (scanf("%d", &sum) != 1) exit(0);
  return sum;
}

int main() {
  int n, sum_with_first[2001];
  scanf("%d", &n);
  for (int i = 2; i <= n; i++) sum_with_first[i] = query_sum(1, i);
  int first = (0LL + sum_with_first[2] + sum_with_first[3] - query_sum(2, 3)) / 2;
  printf("! %d", first);
  for (int i = 2; i <= n; i++) printf(" %d", sum_with_first[i] - first);
  puts("");
}
