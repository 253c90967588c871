#include <cstdio>

int main() {
  int n;
  while (scanf("%d", &n) == 1 && n) {
    int m = 1;
    for (int p = 2; p * p <= n; p++) {
      int times = 0;
      while (n % p == 0) n /= p, times++;
      if (times % 2) m *= p;
    }
    printf("%d\n", m * n);
  }
}
