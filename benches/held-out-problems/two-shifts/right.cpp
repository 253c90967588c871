#include <cstdio>

const int MAX_N = 205, MAX_ARCS = 20005;
int head[MAX_N], target[MAX_ARCS], next_arc[MAX_ARCS], arc_count;
bool is_visited[MAX_N];

void add_arc(int u, int v) {
  target[++arc_count] = v;
  next_arc[arc_count] = head[u];
  head[u] = arc_count;
}

int count_side(int u, int side) {
  is_visited[u] = true;
  int total = side;
  for (int arc = head[u]; arc; arc = next_arc[arc])
    if (!is_visited[target[arc]]) total += count_side(target[arc], 1 - side);
  return total;
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int u, v; m--;) {
    scanf("%d %d", &u, &v);
    add_arc(u, v);
    add_arc(v, u);
  }
  printf("%d\n", count_side(1, 1));
}
