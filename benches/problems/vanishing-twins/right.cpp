#include <iostream>
#include <string>
using namespace std;

int main() {
  string s, kept;
  cin >> s;
  for (char c : s) {
    if (!kept.empty() && kept.back() == c) kept.pop_back();
    else kept += c;
  }
  cout << (kept.empty() ? "-" : kept) << endl;
}
