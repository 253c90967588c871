#include <cstdio>

int a[200000];

int main() {
  int n;
  long long total = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &a[i]);
    int j = i - 1;
    while (j >= 0 && a[j] != a[i]) j--;
    if (j >= 0) total += i - j;
  }
  printf("%lld\n", total);
}
