#include <cstdio>

const int NO_TAG = -1;
int tag[1 << 18];

void assign_range(int node, int low, int high, int l, int r, int x) {
  if (r < low || high < l) return;
  if (l <= low && high <= r) {
    tag[node] = x;
    return;
  }
  if (tag[node] != NO_TAG) tag[2 * node] = tag[2 * node + 1] = tag[node];
  tag[node] = NO_TAG;
  int middle = (low + high) / 2;
  assign_range(2 * node, low, middle, l, r, x);
  assign_range(2 * node + 1, middle + 1, high, l, r, x);
}

int get_label(int node, int low, int high, int p) {
  if (low == high || tag[node] != NO_TAG) return tag[node];
  int middle = (low + high) / 2;
  return p <= middle ? get_label(2 * node, low, middle, p) : get_label(2 * node + 1, middle + 1, high, p);
}

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (char command[4]; q--;) {
    int l, r, x;
    scanf("%s %d", command, &l);
    if (command[0] == 'g') {
      printf("%d\n", get_label(1, 1, n, l));
      continue;
    }
    scanf("%d %d", &r, &x);
    assign_range(1, 1, n, l, r, x);
  }
}
