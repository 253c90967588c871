#include <cstdio>

const int MOD = 1000000007;
int degree[100001], power[100001];
bool has_lower_neighbor[100001];

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int u, v; m--;) {
    scanf("%d %d", &u, &v);
    degree[u]++, degree[v]++;
    has_lower_neighbor[u > v ? u : v] = true;
  }
  power[0] = 1;
  for (int i = 1; i <= n; i++) power[i] = power[i - 1] * 2 % MOD;
  long long total = 0;
  for (int v = 1; v <= n; v++)
    if (!has_lower_neighbor[v]) total += power[degree[v] + 1] - 1;
  printf("%lld\n", total % MOD);
}
