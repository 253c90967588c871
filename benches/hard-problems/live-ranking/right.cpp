#include <cstdio>

const int MAX_TIME = 1000000;
int times[300001], fenwick[MAX_TIME + 1];

int main() {
  int n;
  scanf("%d", &n);
  for (int line = 1; line <= n; line++) {
    int announced, rank = 0;
    scanf("%d %d", &times[line], &announced);
    for (int i = times[line]; i <= MAX_TIME; i += i & -i) fenwick[i]++;
    for (int i = times[line]; i > 0; i -= i & -i) rank += fenwick[i];
    if (rank != announced) {
      printf("%d\n", line);
      return 0;
    }
  }
  puts("OK");
}
