#include <cstdio>
#include <cstdlib>

int query_height(int index) {
  printf("? %d\n", index);
  fflush(stdout);
  int height;
  if (scanf("%d", &height) != 1) exit(0);
  return height;
}

int main() {
  int low = 1, high;
  scanf("%d", &high);
  while (low < high) {
    int middle = (low + high) / 2, height = query_height(middle);
    if (height < query_height(middle + 1)) high = middle;
    else low = middle + 1;
  }
  printf("! %d\n", low);
}
