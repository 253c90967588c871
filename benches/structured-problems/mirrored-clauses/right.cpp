#include <cstdio>

char text[200001];
int partner[200000], stack[200000];

int main() {
  scanf("%s", text);
  for (int i = 0, depth = 0; text[i]; i++) {
    if (text[i] == '(') stack[depth++] = i;
    if (text[i] == ')') partner[i] = stack[--depth], partner[partner[i]] = i;
  }
  putchar('|');
  for (int i = 0, step = 1; text[i]; i += step) {
    if (text[i] == '(' || text[i] == ')') i = partner[i], step = -step;
    else putchar(text[i]);
  }
  puts("|");
}
