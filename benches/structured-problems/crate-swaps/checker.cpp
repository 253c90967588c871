#include <cstdio>
#include <utility>

int p[200001];

int reject(const char *message) {
  fprintf(stderr, "%s\n", message);
  return 1;
}

int main(int, char **argv) {
  FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "r");
  int n, swap_count;
  if (!input || !output || fscanf(input, "%d", &n) != 1) return 3;
  for (int i = 1; i <= n; i++) fscanf(input, "%d", &p[i]);
  if (fscanf(output, "%d", &swap_count) != 1 || swap_count < 0 || swap_count >= n)
    return reject("expected a swap count in 0..n-1");
  for (int i, j; swap_count--;) {
    if (fscanf(output, "%d %d", &i, &j) != 2 || i < 1 || i > n || j < 1 || j > n)
      return reject("expected two indices in 1..n");
    std::swap(p[i], p[j]);
  }
  if (char extra; fscanf(output, " %c", &extra) == 1) return reject("extra output after the swaps");
  for (int i = 1; i <= n; i++)
    if (p[i] != i) return reject("the swaps do not sort the permutation");
}
