#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  vector<vector<int>> adj(n + 1);
  for (int a, b; m--;) {
    scanf("%d %d", &a, &b);
    adj[a].push_back(b);
    adj[b].push_back(a);
  }
  vector<int> onward(n + 1), steps(n + 1, -1);
  steps[n] = 0;
  for (deque<int> q{n}; !q.empty();) {
    int v = q.front();
    q.pop_front();
    for (int to : adj[v])
      if (steps[to] < 0) steps[to] = steps[v] + 1, onward[to] = v, q.push_back(to);
  }
  printf("%d\n", steps[1]);
  for (int v = 1; v; v = onward[v]) printf("%d ", v);
  puts("");
}
