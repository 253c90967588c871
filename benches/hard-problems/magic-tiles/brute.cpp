#include <cstdio>

const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

int main() {
  int a[9];
  for (int &x : a) scanf("%d", &x);
  bool is_magic = true;
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < i; j++)
      if (a[i] == a[j]) is_magic = false;
  for (auto &line : LINES)
    if (a[line[0]] + a[line[1]] + a[line[2]] != a[0] + a[1] + a[2]) is_magic = false;
  puts(is_magic ? "Yes" : "No");
}
