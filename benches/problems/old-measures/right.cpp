#include <bits/stdc++.h>
using namespace std;

const long long LIMIT = 1000000000;

int main() {
  string name, sign, unit;
  int n;
  cin >> name >> n;
  map<string, long long> weight{{name, 1}};
  while (n--) {
    long long k;
    cin >> name >> sign >> k >> unit;
    long long w = k * weight[unit];
    weight[name] = min(w, LIMIT + 1);
    if (w > LIMIT) cout << "too heavy\n";
    else cout << w << "\n";
  }
}
