#include <algorithm>
#include <cstdio>

int a[200000];

int main() {
  int n, total = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) total += std::count(a, a + n, a[i]) == 1;
  printf("%d\n", total);
}
