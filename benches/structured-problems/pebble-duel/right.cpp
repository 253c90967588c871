#include <cstdio>

int n, pile[21];

int compute_nim_sum() {
  int nim_sum = 0;
  for (int i = 1; i <= n; i++) nim_sum ^= pile[i];
  return nim_sum;
}

int main() {
  int total = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) scanf("%d", &pile[i]), total += pile[i];
  bool is_own_turn = compute_nim_sum() != 0;
  puts(is_own_turn ? "first" : "second");
  for (; total > 0; is_own_turn = !is_own_turn) {
    fflush(stdout);
    int index = 1, count;
    if (is_own_turn) {
      int nim_sum = compute_nim_sum();
      for (int i = 1; i <= n; i++)
        if ((pile[i] ^ nim_sum) < pile[i]) index = i;
      count = pile[index] - (pile[index] ^ nim_sum);
      printf("%d %d\n", index, count);
    } else if (scanf("%d %d", &index, &count) != 2) {
      return 0;
    }
    pile[index] -= count, total -= count;
  }
}
