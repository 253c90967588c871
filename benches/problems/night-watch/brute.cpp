#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<bool> guarded(1440);
  while (n--) {
    int h, m, eh, em;
    scanf("%d:%d %d:%d", &h, &m, &eh, &em);
    int t = h * 60 + m;
    do {
      guarded[t] = true;
      t = (t + 1) % 1440;
    } while (t != eh * 60 + em);
  }
  int best = 0, run = 0;
  for (int t = 0; t < 2880; t++) {
    run = guarded[t % 1440] ? 0 : run + 1;
    best = max(best, run);
  }
  printf("%d\n", best);
}
