#include <cstdio>

int owner[200001], answer[100001];

int main() {
  int n, depth = 0;
  scanf("%d", &n);
  for (int i = 1, l, r; i <= n; i++) {
    scanf("%d %d", &l, &r);
    owner[l] = i;
  }
  static int stack[100000];
  for (int x = 1; x <= 2 * n; x++) {
    if (!owner[x]) {
      depth--;
      answer[stack[depth]] = depth;
    } else {
      stack[depth++] = owner[x];
    }
  }
  for (int i = 1; i <= n; i++) printf("%d\n", answer[i]);
}
