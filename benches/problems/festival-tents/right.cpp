#include <bits/stdc++.h>
using namespace std;

const int N = 100005;
int room[4 * N];

void change(int v, int l, int r, int p, int y) {
  if (l == r) {
    room[v] = y;
    return;
  }
  int m = (l + r) / 2;
  if (p <= m) change(2 * v, l, m, p, y);
  else change(2 * v + 1, m + 1, r, p, y);
  room[v] = max(room[2 * v], room[2 * v + 1]);
}

int book(int v, int l, int r, int x) {
  if (l == r) return room[v] -= x, l;
  int m = (l + r) / 2;
  int p = room[2 * v] >= x ? book(2 * v, l, m, x) : book(2 * v + 1, m + 1, r, x);
  room[v] = max(room[2 * v], room[2 * v + 1]);
  return p;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n, q, x, p;
  cin >> n >> q;
  for (int i = 1; i <= n; i++) cin >> x, change(1, 1, n, i, x);
  for (string op; q-- && cin >> op;)
    if (op == "SET") cin >> p >> x, change(1, 1, n, p, x);
    else cin >> x, cout << (room[1] < x ? 0 : book(1, 1, n, x)) << "\n";
}
