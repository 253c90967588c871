#include <bits/stdc++.h>
using namespace std;

int fenwick[200005];

int main() {
  int n;
  scanf("%d", &n);
  long long answer = 0;
  for (int i = 0; i < n; i++) {
    int p;
    scanf("%d", &p);
    answer += i;
    for (int j = p; j > 0; j -= j & -j) answer -= fenwick[j];
    for (int j = p; j <= n; j += j & -j) fenwick[j]++;
  }
  printf("%lld\n", answer);
}
