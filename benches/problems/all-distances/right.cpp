#include <bits/stdc++.h>
using namespace std;

const long long INF = 1e18;
long long d[301][301];

int main() {
  int n, m, q;
  scanf("%d %d %d", &n, &m, &q);
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++) d[i][j] = i == j ? 0 : INF;
  for (int a, b, c; m--;) {
    scanf("%d %d %d", &a, &b, &c);
    d[a][b] = d[b][a] = min<long long>(d[a][b], c);
  }
  for (int k = 1; k <= n; k++)
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= n; j++) d[i][j] = min(d[i][j], d[i][k] + d[k][j]);
  for (int s, t; q--;) {
    scanf("%d %d", &s, &t);
    printf("%lld\n", d[s][t] == INF ? -1 : d[s][t]);
  }
}
