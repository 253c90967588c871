#include <bits/stdc++.h>
using namespace std;

const long long NEVER = -1e18;

int main() {
  int h, w;
  scanf("%d %d", &h, &w);
  vector<vector<long long>> best(h + 1, vector<long long>(w + 1, NEVER));
  best[0][1] = 0;
  for (int r = 1; r <= h; r++)
    for (int c = 1; c <= w; c++) {
      int a;
      scanf("%d", &a);
      best[r][c] = max(best[r - 1][c], best[r][c - 1]) + a;
    }
  printf("%lld\n", best[h][w]);
}
