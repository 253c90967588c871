#include <bits/stdc++.h>
using namespace std;

vector<int> adj[200005];

void solve() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int a, b; m--;) {
    scanf("%d %d", &a, &b);
    adj[a].push_back(b);
    adj[b].push_back(a);
  }
  vector<int> team(n + 1);
  bool possible = true;
  for (int start = 1; start <= n; start++) {
    if (team[start]) continue;
    team[start] = 1;
    for (queue<int> q({start}); !q.empty(); q.pop())
      for (int to : adj[q.front()]) {
        if (!team[to]) team[to] = -team[q.front()], q.push(to);
        if (team[to] == team[q.front()]) possible = false;
      }
  }
  puts(possible ? "YES" : "NO");
  for (int v = 1; v <= n; v++) adj[v].clear();
}

int main() {
  int t;
  scanf("%d", &t);
  while (t--) solve();
}
