#include <iostream>
#include <string>
using namespace std;

int main() {
  int q;
  cin >> q;
  string path = "/", command, name;
  while (q--) {
    cin >> command;
    if (command == "cd") {
      cin >> name;
      path += name + "/";
    }
    if (command == "root") path = "/";
    if (command == "pwd") cout << path << endl;
    if (command == "up" && path != "/") {
      do path.pop_back();
      while (path.back() != '/');
    }
  }
}
