#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, s;
  scanf("%d %d", &n, &s);
  vector<int> c(n + 1), moves(n + 1, -1);
  vector<vector<int>> doors(n + 1);
  for (int i = 1; i <= n; i++) scanf("%d", &c[i]), doors[c[i]].push_back(i);
  queue<int> q({s});
  moves[s] = 0;
  for (; !q.empty(); q.pop()) {
    int v = q.front();
    auto visit = [&](int to) {
      if (moves[to] < 0) moves[to] = moves[v] + 1, q.push(to);
    };
    if (v > 1) visit(v - 1);
    if (v < n) visit(v + 1);
    auto &same = doors[c[v]];
    for (int to : same) visit(to);
    same.clear();
  }
  for (int i = 1; i <= n; i++) printf("%d%c", moves[i], " \n"[i == n]);
}
