#include <bits/stdc++.h>
using namespace std;

const int N = 200005;
vector<int> adj[N];
int value[N], enter[N], leave[N], timer;
long long fenwick[N];

void add(int i, long long x) {
  for (; i <= timer; i += i & -i) fenwick[i] += x;
}

long long prefix(int i) { return i ? fenwick[i] + prefix(i & (i - 1)) : 0; }

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; i++) scanf("%d", &value[i]);
  for (int i = 1, a, b; i < n; i++) {
    scanf("%d %d", &a, &b);
    adj[a].push_back(b);
    adj[b].push_back(a);
  }
  for (vector<int> path{1}; !path.empty();) {
    int v = path.back();
    if (!enter[v]) enter[v] = ++timer;
    if (adj[v].empty()) {
      leave[v] = timer;
      path.pop_back();
      continue;
    }
    if (!enter[adj[v].back()]) path.push_back(adj[v].back());
    adj[v].pop_back();
  }
  for (int i = 1; i <= n; i++) add(enter[i], value[i]);
  for (int kind, s, x; q--;) {
    scanf("%d %d", &kind, &s);
    if (kind == 1) {
      scanf("%d", &x);
      add(enter[s], x - value[s]);
      value[s] = x;
    } else {
      printf("%lld\n", prefix(leave[s]) - prefix(enter[s] - 1));
    }
  }
}
