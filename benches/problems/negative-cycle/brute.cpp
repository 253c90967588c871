#include <bits/stdc++.h>
using namespace std;

int n, m, a[5000], b[5000], c[5000];
bool on_path[1001];

bool closes(int start, int at, long long weight) {
  bool found = false;
  on_path[at] = true;
  for (int i = 0; i < m; i++) {
    if (a[i] != at) continue;
    if (b[i] == start && weight + c[i] < 0) found = true;
    if (!on_path[b[i]] && closes(start, b[i], weight + c[i])) found = true;
  }
  on_path[at] = false;
  return found;
}

int main() {
  cin >> n >> m;
  for (int i = 0; i < m; i++) cin >> a[i] >> b[i] >> c[i];
  bool found = false;
  for (int v = 1; v <= n; v++) found |= closes(v, v, 0);
  puts(found ? "YES" : "NO");
}
