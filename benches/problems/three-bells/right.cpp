#include <iostream>
#include <numeric>
using namespace std;
typedef long long ll;

ll least(ll x, ll y) { return x / gcd(x, y) * y; }

int main() {
  ll n, a, b, c;
  cin >> n >> a >> b >> c;
  ll ab = least(a, b), ac = least(a, c), bc = least(b, c);
  ll abc = least(ab, c);
  cout << n / a + n / b + n / c - n / ab - n / ac - n / bc + n / abc << endl;
}
