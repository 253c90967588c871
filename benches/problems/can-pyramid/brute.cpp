#include <bits/stdc++.h>
using namespace std;

int main() {
  long long n, rows = 0;
  cin >> n;
  while (n > rows) n -= ++rows;
  cout << rows << "\n";
}
