#include <cstdio>

int count_days(int year, int month) {
  if (year == 1752 && month == 9) return 19;
  if (month != 2) return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
  if (year > 1752 && year % 100 == 0) return year % 400 == 0 ? 29 : 28;
  return year % 4 == 0 ? 29 : 28;
}

int main() {
  int year, month, day, total = 0;
  scanf("%d %d %d", &year, &month, &day);
  for (int y = 1; y <= year; y++)
    for (int m = 1; m <= (y < year ? 12 : month - 1); m++) total += count_days(y, m);
  if (year == 1752 && month == 9 && day >= 14) total -= 11;
  printf("%d\n", total + day - 1);
}
