#include <cstdio>

int n, m, slot[10];
bool conflicts[10][10];

bool assign_slots(int exam, int slot_count) {
  if (exam > n) return true;
  for (int s = 0; s < slot_count && s < exam; s++) {
    bool is_free = true;
    for (int other = 1; other < exam; other++)
      if (conflicts[exam][other] && slot[other] == s) is_free = false;
    slot[exam] = s;
    if (is_free && assign_slots(exam + 1, slot_count)) return true;
  }
  return false;
}

int main() {
  scanf("%d %d", &n, &m);
  for (int u, v; m--;) scanf("%d %d", &u, &v), conflicts[u][v] = conflicts[v][u] = true;
  int slot_count = 1;
  while (!assign_slots(1, slot_count)) slot_count++;
  printf("%d\n", slot_count);
}
