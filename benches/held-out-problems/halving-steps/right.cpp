#include <cstdio>

const int CACHE_SIZE = 2750000;
unsigned char cache[CACHE_SIZE];

int count_steps(long long x) {
  if (x == 1) return 0;
  bool is_cached = x < CACHE_SIZE;
  if (is_cached && cache[x]) return cache[x];
  int step_count = 1 + count_steps(x % 2 ? x + 1 : x / 2);
  if (is_cached) cache[x] = step_count;
  return step_count;
}

int main() {
  int q;
  scanf("%d", &q);
  for (long long x; q--;) {
    scanf("%lld", &x);
    printf("%d\n", count_steps(x));
  }
}
