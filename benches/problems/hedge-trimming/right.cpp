#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, k;
  scanf("%d %d", &n, &k);
  vector<vector<int>> adj(n + 1);
  for (int i = 1, u, v; i < n; i++) {
    scanf("%d %d", &u, &v);
    adj[u].push_back(v);
    adj[v].push_back(u);
  }
  vector<int> degree(n + 1), day(n + 1);
  queue<int> q;
  for (int v = 1; v <= n; v++) {
    degree[v] = adj[v].size();
    if (degree[v] <= 1) day[v] = 1, q.push(v);
  }
  for (; !q.empty(); q.pop())
    for (int to : adj[q.front()])
      if (--degree[to] == 1) day[to] = day[q.front()] + 1, q.push(to);
  int left = 0;
  for (int v = 1; v <= n; v++) left += day[v] > k;
  printf("%d\n", left);
}
