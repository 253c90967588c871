#include <cstdio>

int label[100001];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (char command[4]; q--;) {
    int l, r, x;
    scanf("%s %d", command, &l);
    if (command[0] == 'g') {
      printf("%d\n", label[l]);
      continue;
    }
    scanf("%d %d", &r, &x);
    for (int i = l; i <= r; i++) label[i] = x;
  }
}
