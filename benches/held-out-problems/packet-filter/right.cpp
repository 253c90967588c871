#include <cstdio>

const char *classify_address(int a, int b, int c, int d) {
  if (a == 10) return "private";
  if (a == 172 && b / 16 == 1) return "private";
  if (a == 192) {
    if (b == 168) return "private";
    if (b == 0 && c == 2) return d >= 1 && d <= 3 ? "gateway" : "example";
  } else if (a == 198) {
    if (b == 51 && c == 100) return d > 0 && d < 4 ? "gateway" : "example";
  } else if (a == 203) {
    if (b == 0 && c == 113) return d >= 1 && d <= 3 ? "gateway" : "example";
  }
  return "public";
}

int main() {
  int a, b, c, d;
  scanf("%d %d %d %d", &a, &b, &c, &d);
  puts(classify_address(a, b, c, d));
}
