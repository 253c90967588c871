#include <cstdio>
#include <cstring>

char text[200001];
int border[200001];

int find_border_by_kmp(int n) {
  for (int i = 1, length = 0; i < n; i++) {
    while (length > 0 && text[i] != text[length]) length = border[length];
    if (text[i] == text[length]) length++;
    border[i + 1] = length;
  }
  return border[n];
}

int find_border_by_hash(int n) {
  unsigned long long prefix = 0, suffix = 0, power = 1;
  int best = 0;
  for (int length = 1; length < n; length++, power *= 13331) {
    prefix = prefix * 13331 + text[length - 1];
    suffix += power * text[n - length];
    if (prefix == suffix) best = length;
  }
  return best;
}

int main() {
  scanf("%s", text);
  printf("%d\n", find_border_by_kmp(strlen(text)));
}
