#include <cstdio>

int main() {
  int h, m, n;
  char half[3];
  scanf("%d:%d %2s %d", &h, &m, half, &n);
  while (n--) {
    int minutes;
    scanf("%d", &minutes);
    while (minutes--) {
      if (++m < 60) continue;
      m = 0;
      h++;
      if (h == 12) half[0] = half[0] == 'A' ? 'P' : 'A';
      if (h == 13) h = 1;
    }
  }
  printf("%02d:%02d %s\n", h, m, half);
}
