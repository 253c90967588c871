#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  map<int, int> position;
  for (int i = 1, a; i <= n; i++) {
    scanf("%d", &a);
    if (position.count(x - a)) return printf("%d %d\n", i, position[x - a]), 0;
    position[a] = i;
  }
  puts("IMPOSSIBLE");
}
