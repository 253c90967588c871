#include <cmath>
#include <iostream>
using namespace std;

int main() {
  double price;
  while (cin >> price && price > 0) {
    int cents = llround(price * 100), coins = 0;
    for (int coin : {200, 100, 50, 20, 10, 5, 2, 1}) {
      coins += cents / coin;
      cents %= coin;
    }
    cout << coins << "\n";
  }
}
