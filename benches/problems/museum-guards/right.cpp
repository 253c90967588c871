#include <bits/stdc++.h>
using namespace std;

vector<int> adj[100005];
int with[100005], without[100005];

void dfs(int v, int parent) {
  with[v] = 1;
  for (int to : adj[v]) {
    if (to == parent) continue;
    dfs(to, v);
    with[v] += min(with[to], without[to]);
    without[v] += with[to];
  }
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 1, u, v; i < n; i++) {
    scanf("%d %d", &u, &v);
    adj[u].push_back(v);
    adj[v].push_back(u);
  }
  dfs(1, 0);
  printf("%d\n", min(with[1], without[1]));
}
