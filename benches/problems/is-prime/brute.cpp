#include <bits/stdc++.h>
using namespace std;

int main() {
  int t;
  cin >> t;
  while (t--) {
    long long x;
    cin >> x;
    bool prime = x > 1;
    for (long long d = 2; d < x && prime; d++) prime = x % d != 0;
    puts(prime ? "prime" : "not prime");
  }
}
