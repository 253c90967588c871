#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<int> leader(n + 1);
  iota(leader.begin(), leader.end(), 0);
  auto find = [&](int v) {
    while (leader[v] != v) v = leader[v] = leader[leader[v]];
    return v;
  };
  for (int a, b; m--;) {
    scanf("%d %d", &a, &b);
    a = find(a);
    leader[a] = find(b);
  }
  if (find(1) == find(n)) return 0;
  cerr << "there is no route from 1 to n\n";
  return 1;
}
