#include <cstdio>
#include <cstdlib>

[[noreturn]] void reject(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

int main(int, char **argv) {
  FILE *input = fopen(argv[1], "r");
  int n, a[2001];
  if (!input || fscanf(input, "%d", &n) != 1) return 3;
  for (int i = 1; i <= n; i++) fscanf(input, "%d", &a[i]);
  printf("%d\n", n);
  for (int query_count = 1;; query_count++) {
    fflush(stdout);
    char command;
    int i, j;
    if (scanf(" %c", &command) != 1) reject("the output ended before the answer");
    if (command == '!') break;
    if (command != '?' || scanf("%d %d", &i, &j) != 2) reject("malformed query");
    if (i < 1 || i > n || j < 1 || j > n || i == j) reject("expected two distinct indices in 1..n");
    if (query_count > n) reject("more than n queries");
    printf("%d\n", a[i] + a[j]);
  }
  for (int i = 1; i <= n; i++) {
    long long value;
    if (scanf("%lld", &value) != 1) reject("the answer has fewer than n values");
    if (value != a[i]) {
      fprintf(stderr, "a[%d]: expected %d, found %lld\n", i, a[i], value);
      return 1;
    }
  }
}
