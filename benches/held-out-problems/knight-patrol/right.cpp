#include <cstdio>
#include <cstdlib>

int n, x[64], y[64];
bool is_visited[9][9];

bool check_patrol() {
  for (int i = 0; i < n; i++) {
    if (is_visited[x[i]][y[i]]) return false;
    is_visited[x[i]][y[i]] = true;
    int next = (i + 1) % n;
    if (abs((x[i] - x[next]) * (y[i] - y[next])) != 2) return false;
  }
  return true;
}

int main() {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d %d", &x[i], &y[i]);
  puts(check_patrol() ? "Yes" : "No");
}
