#include <cstdio>

int main() {
  int low = 1, high;
  scanf("%d", &high);
  while (low < high) {
    int middle = low + (high - low + 1) / 2;
    printf("? %d\n", middle);
    fflush(stdout);
    char reply[4];
    if (scanf("%s", reply) != 1) return 0;
    if (reply[0] == '<') high = middle - 1;
    else low = middle;
  }
  printf("! %d\n", low);
}
