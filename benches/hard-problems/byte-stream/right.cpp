#include <cstdio>

int n, bytes[100004];

// Returns the length of the sequence that starts at b, or 0 if it is invalid.
int measure_sequence(const int *b) {
  if (b[0] < 0x80) return 1;
  if (b[0] < 0xC2 || b[0] > 0xF4 || b[1] >> 6 != 2) return 0;
  if (b[0] < 0xE0) return 2;
  if (b[2] >> 6 != 2) return 0;
  if (b[0] < 0xF0) {
    if (b[0] == 0xE0 && b[1] < 0xA0) return 0;
    if (b[0] == 0xED && b[1] >= 0xA0) return 0;
    return 3;
  }
  if (b[3] >> 6 != 2) return 0;
  if (b[0] == 0xF0 && b[1] < 0x90) return 0;
  if (b[0] == 0xF4 && b[1] >= 0x90) return 0;
  return 4;
}

int main() {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &bytes[i]);
  int count = 0;
  for (int i = 0; i < n; count++) {
    int length = measure_sequence(bytes + i);
    if (length == 0) {
      puts("invalid");
      return 0;
    }
    i += length;
  }
  printf("%d\n", count);
}
