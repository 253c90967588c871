#include <iostream>
using namespace std;

int main() {
  long long n, a, b, c, rings = 0;
  cin >> n >> a >> b >> c;
  for (long long s = 1; s <= n; s++)
    if (s % a == 0 || s % b == 0 || s % c == 0) rings++;
  cout << rings << endl;
}
