#include <cstdio>
#include <utility>

int p[200001], first[200000], second[200000];

int main() {
  int n, swap_count = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
  for (int i = 1; i <= n; i++)
    while (p[i] != i) {
      int j = p[i];
      first[swap_count] = i, second[swap_count++] = j;
      std::swap(p[i], p[j]);
    }
  printf("%d\n", swap_count);
  for (int i = 0; i < swap_count; i++) printf("%d %d\n", first[i], second[i]);
}
