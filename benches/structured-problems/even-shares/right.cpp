#include <cstdio>
#include <map>

int main() {
  int n;
  scanf("%d", &n);
  std::map<int, int> first_index = {{0, 0}};
  for (int i = 1, residue = 0, value; i <= n; i++) {
    scanf("%d", &value);
    residue = ((residue + value) % n + n) % n;
    if (first_index.count(residue)) {
      printf("%d %d\n", first_index[residue] + 1, i);
      break;
    }
    first_index[residue] = i;
  }
}
