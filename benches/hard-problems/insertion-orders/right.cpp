#include <cstdio>

const int MOD = 1000000007;
int binomial[1001][1001];

long long count_orders(int low, int high) {
  if (low > high) return 1;
  int root;
  scanf("%d", &root);
  long long left = count_orders(low, root - 1);
  long long right = count_orders(root + 1, high);
  return left * right % MOD * binomial[high - low][root - low] % MOD;
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i <= n; i++) {
    binomial[i][0] = 1;
    for (int j = 1; j <= i; j++) binomial[i][j] = (binomial[i - 1][j - 1] + binomial[i - 1][j]) % MOD;
  }
  printf("%lld\n", count_orders(1, n));
}
