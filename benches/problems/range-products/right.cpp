#include <bits/stdc++.h>
using namespace std;

const long long MOD = 998244353;

long long power(long long x, long long e) {
  long long result = 1;
  for (; e; e /= 2, x = x * x % MOD)
    if (e & 1) result = result * x % MOD;
  return result;
}

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  vector<long long> product(n + 1, 1), zeros(n + 1);
  for (int i = 1, a; i <= n; i++) {
    scanf("%d", &a);
    bool zero = a % MOD == 0;
    zeros[i] = zeros[i - 1] + zero;
    product[i] = product[i - 1] * (zero ? 1 : a) % MOD;
  }
  for (int l, r; q--;) {
    scanf("%d %d", &l, &r);
    printf("%lld\n", zeros[r] > zeros[l - 1] ? 0 : product[r] * power(product[l - 1], MOD - 2) % MOD);
  }
}
