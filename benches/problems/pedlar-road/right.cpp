#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  priority_queue<int> losses;
  long long purse = 0;
  int fairs = 0;
  while (n--) {
    int a;
    scanf("%d", &a);
    if (purse + a >= 0) {
      purse += a;
      fairs++;
      if (a < 0) losses.push(-a);
    } else if (!losses.empty() && losses.top() > -a) {
      purse += losses.top() + a;
      losses.pop(); losses.push(-a);
    }
  }
  printf("%d\n", fairs);
}
