#include <cstdio>
#include <cstdlib>

[[noreturn]] void reject(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

int main(int, char **argv) {
  FILE *input = fopen(argv[1], "r");
  int n, weight[1001];
  if (!input || fscanf(input, "%d", &n) != 1) return 3;
  for (int i = 1; i <= n; i++) fscanf(input, "%d", &weight[i]);
  printf("%d\n", n);
  for (int query_count = 1;; query_count++) {
    fflush(stdout);
    char command;
    int i, j;
    if (scanf(" %c %d %d", &command, &i, &j) != 3) reject("expected a command and two indices");
    if (i < 1 || i > n || j < 1 || j > n) reject("an index is outside 1..n");
    if (command == '!') {
      if (weight[i] != 1) reject("the first index is not that of the minimum");
      if (weight[j] != n) reject("the second index is not that of the maximum");
      return 0;
    }
    if (command != '?') reject("unknown command");
    if (query_count > (3 * n + 1) / 2) reject("more than ceil(3n/2) queries");
    puts(weight[i] < weight[j] ? "<" : ">");
  }
}
