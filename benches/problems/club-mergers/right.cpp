#include <iostream>
#include <string>
using namespace std;

int parent[200001], members[200001];

int root(int v) { return parent[v] == v ? v : parent[v] = root(parent[v]); }

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n, q;
  cin >> n >> q;
  for (int v = 1; v <= n; v++) parent[v] = v, members[v] = 1;
  while (q--) {
    string op;
    int a, b;
    cin >> op >> a;
    if (op == "size") {
      cout << members[root(a)] << "\n";
      continue;
    }
    cin >> b;
    int x = root(a), y = root(b);
    if (x == y) continue;
    if (members[x] < members[y]) swap(x, y);
    parent[y] = x;
    members[x] += members[y];
  }
}
