#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> adj[10001];
int entered[10001], timer, critical;

int visit(int v, int parent, int cable) {
  int low = entered[v] = ++timer;
  for (auto [to, id] : adj[v]) {
    if (id == cable) continue;
    low = min(low, entered[to] ? entered[to] : visit(to, v, id));
  }
  if (parent && low == entered[v]) critical++;
  return low;
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int id = 0, a, b; id < m; id++) {
    scanf("%d %d", &a, &b);
    adj[a].push_back({b, id});
    adj[b].push_back({a, id});
  }
  visit(1, 0, -1);
  printf("%d\n", critical);
}
