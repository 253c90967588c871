#include <cstdio>

int partner[200001], stack[100000];

int main() {
  int n, depth = 0;
  scanf("%d", &n);
  for (int i = 0, l, r; i < n; i++) {
    scanf("%d %d", &l, &r);
    if (partner[l] || partner[r]) return 1;
    partner[l] = r, partner[r] = l;
  }
  for (int x = 1; x <= 2 * n; x++)
    if (partner[x] > x) stack[depth++] = x;
    else if (stack[--depth] != partner[x]) return 1;
}
