#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<vector<int>> adj(n + 1);
  for (int i = 1, a, b; i < n; i++) {
    scanf("%d %d", &a, &b);
    adj[a].push_back(b);
    adj[b].push_back(a);
  }
  vector<int> order{1}, parent(n + 1), first(n + 1), second(n + 1);
  for (int i = 0; i < n; i++)
    for (int to : adj[order[i]])
      if (to != parent[order[i]]) parent[to] = order[i], order.push_back(to);
  int best = 0;
  for (int i = n - 1; i >= 0; i--) {
    int v = order[i], p = parent[v], down = first[v] + 1;
    best = max(best, first[v] + second[v]);
    if (down > first[p]) second[p] = first[p], first[p] = down;
    else second[p] = max(second[p], down);
  }
  printf("%d\n", best);
}
