#include <cstdio>

char message_path[4096];

int reject(const char *message) {
  if (FILE *file = fopen(message_path, "w")) fprintf(file, "%s\n", message);
  return 43;
}

int main(int, char **argv) {
  snprintf(message_path, sizeof message_path, "%s/judgemessage.txt", argv[3]);
  FILE *input = fopen(argv[1], "r");
  int n, l, r;
  if (!input || fscanf(input, "%d", &n) != 1) return 1;
  if (scanf("%d %d", &l, &r) != 2 || l < 1 || l > r || r > n) return reject("expected 1 <= l <= r <= n");
  if (char extra; scanf(" %c", &extra) == 1) return reject("extra output after l and r");
  long long total = 0;
  for (int i = 1, value; i <= r; i++) {
    fscanf(input, "%d", &value);
    if (i >= l) total += value;
  }
  return total % n == 0 ? 42 : reject("the sum is not a multiple of n");
}
