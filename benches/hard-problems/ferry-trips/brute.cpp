#include <algorithm>
#include <cstdio>

int weight[10], trip_count[1 << 10];

int main() {
  int n, capacity;
  scanf("%d %d", &n, &capacity);
  for (int i = 0; i < n; i++) scanf("%d", &weight[i]);
  for (int set = 1; set < 1 << n; set++) {
    int total = 0;
    for (int i = 0; i < n; i++) total += (set >> i & 1) * weight[i];
    trip_count[set] = total <= capacity ? 1 : n;
    for (int part = (set - 1) & set; part > 0; part = (part - 1) & set)
      trip_count[set] = std::min(trip_count[set], trip_count[part] + trip_count[set ^ part]);
  }
  printf("%d\n", trip_count[(1 << n) - 1]);
}
