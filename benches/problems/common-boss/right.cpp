#include <bits/stdc++.h>
using namespace std;

const int LOG = 18;
int up[LOG][200005], depth[200005];

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int v = 2; v <= n; v++) {
    scanf("%d", &up[0][v]);
    depth[v] = depth[up[0][v]] + 1;
    for (int k = 1; k < LOG; k++) up[k][v] = up[k - 1][up[k - 1][v]];
  }
  for (int a, b; q--;) {
    scanf("%d %d", &a, &b);
    if (depth[a] < depth[b]) swap(a, b);
    int gap = depth[a] - depth[b];
    for (int k = 0; k < LOG; k++)
      if (gap >> k & 1) a = up[k][a];
    for (int k = LOG - 1; k >= 0; k--)
      if (up[k][a] != up[k][b]) a = up[k][a], b = up[k][b];
    printf("%d\n", a == b ? a : up[0][a]);
  }
}
