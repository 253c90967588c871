#include <cstdio>

int main() {
  int test_count;
  scanf("%d", &test_count);
  while (test_count--) {
    int low = 1, high;
    if (scanf("%d", &high) != 1) return 0;
    if (high == 1) {
      puts("! 1"), fflush(stdout);
      continue;
    }
    while (low < high) {
      int middle = (low + high) / 2, weight;
      printf("? %d %d\n", low, middle), fflush(stdout);
      if (scanf("%d", &weight) != 1) return 0;
      if (weight > middle - low + 1) high = middle;
      else low = middle + 1;
    }
    printf("! %d\n", low), fflush(stdout);
  }
}
