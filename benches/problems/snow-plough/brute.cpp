#include <iostream>
#include <vector>
using namespace std;

vector<int> u, v, done;

bool drive(int at, int remaining) {
  if (!remaining) return true;
  for (size_t i = 0; i < u.size(); i++)
    if (!done[i] && (u[i] == at || v[i] == at)) {
      done[i] = 1;
      if (drive(u[i] + v[i] - at, remaining - 1)) return true;
      done[i] = 0;
    }
  return false;
}

int main() {
  int towns;
  cin >> towns;
  while (towns--) {
    int n, m;
    cin >> n >> m;
    u = v = done = vector<int>(m);
    for (int i = 0; i < m; i++) cin >> u[i] >> v[i];
    bool ok = false;
    for (int start = 1; start <= n && !ok; start++) ok = drive(start, m);
    cout << (ok ? "YES" : "NO") << "\n";
  }
}
