#include <bits/stdc++.h>
using namespace std;

int main() {
  int h, w;
  cin >> h >> w;
  string g, row;
  while (cin >> row) g += row;
  vector<int> steps(h * w, -1);
  queue<int> q;
  q.push(g.find('S'));
  steps[q.front()] = 0;
  for (; !q.empty(); q.pop()) {
    int at = q.front();
    auto visit = [&](int to) {
      if (g[to] != '#' && steps[to] < 0) steps[to] = steps[at] + 1, q.push(to);
    };
    if (at % w > 0) visit(at - 1);
    if (at % w < w - 1) visit(at + 1);
    if (at >= w) visit(at - w);
    if (at + w < h * w) visit(at + w);
  }
  cout << steps[g.find('T')] << "\n";
}
