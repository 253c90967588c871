#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<string> taken;
  while (n--) {
    string name;
    cin >> name;
    string given = name;
    for (int k = 1; count(taken.begin(), taken.end(), given); k++) given = name + to_string(k);
    taken.push_back(given);
    cout << given << "\n";
  }
}
