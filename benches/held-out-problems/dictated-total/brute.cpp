#include <cstdio>
#include <cstring>

const char *NAMES[] = {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};

int main() {
  int n, total = 0;
  scanf("%d", &n);
  for (char word[16]; n--;) {
    scanf("%s", word);
    for (int i = 0; i < 8; i++)
      if (strcmp(word, NAMES[i]) == 0) total += 10 * (i + 2);
  }
  printf("%d\n", total);
}
