#include <cstdio>

int main() {
  int n, previous = 0;
  scanf("%d", &n);
  for (int line = 1, deposit, balance; line <= n; line++, previous = balance) {
    scanf("%d %d", &deposit, &balance);
    if (balance - previous != deposit) {
      printf("%d\n", line);
      return 0;
    }
  }
  puts("OK");
}
