#include <bits/stdc++.h>
using namespace std;

long long times_in_factorial(long long n, long long p) {
  long long times = 0;
  while (n /= p) times += n;
  return times;
}

int main() {
  long long n, b, best = LLONG_MAX;
  cin >> n >> b;
  for (long long p = 2; p * p <= b; p++) {
    int exponent = 0;
    while (b % p == 0) b /= p, exponent++;
    if (exponent) best = min(best, times_in_factorial(n, p) / exponent);
  }
  if (b > 1) best = min(best, times_in_factorial(n, b));
  cout << best << "\n";
}
