#include <bits/stdc++.h>
using namespace std;

double amount() {
  double x;
  cin >> x;
  return round(x * 100);
}

int main() {
  int n;
  cin >> n;
  double money = amount();
  vector<double> price(n);
  for (double &p : price) p = amount();
  sort(price.begin(), price.end());
  int bought = 0;
  for (double p : price)
    if (p <= money) money -= p, bought++;
  cout << bought << "\n";
}
