#include <algorithm>
#include <cstdio>

int score[200000];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 0; i < n; i++) scanf("%d", &score[i]);
  std::sort(score, score + n);
  for (int query; q--;) {
    scanf("%d", &query);
    int index = std::upper_bound(score, score + n, query) - score - 1;
    printf("%d\n", n - index);
  }
}
