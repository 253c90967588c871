#include <bits/stdc++.h>
using namespace std;

int copies[200005];

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n, x;
    scanf("%d %d", &n, &x);
    fill(copies, copies + n + 1, 0);
    for (int i = 0, a; i < n; i++) {
      scanf("%d", &a);
      if (a <= n) copies[a]++;
    }
    int mex = 0;
    for (; copies[mex]; mex++)
      if (mex + x <= n) copies[mex + x] += copies[mex] - 1;
    printf("%d\n", mex);
  }
}
