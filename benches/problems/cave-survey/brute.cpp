#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<int> degree(n + 1), next(n + 1), length(n + 1), depth(n + 1);
  long long total = 0;
  for (int i = 1, a, b, w; i < n; i++) {
    scanf("%d %d %d", &a, &b, &w);
    degree[a]++, next[a] ^= b, length[a] ^= w;
    degree[b]++, next[b] ^= a, length[b] ^= w;
    total += 2 * w;
  }
  for (int i = 2; i <= n; i++)
    for (int v = i; v != 1 && degree[v] == 1; v = next[v]) {
      int up = next[v];
      degree[v]--, degree[up]--;
      next[up] ^= v, length[up] ^= length[v];
      depth[up] = max(depth[up], depth[v] + length[v]);
    }
  printf("%lld\n", total - depth[1]);
}
