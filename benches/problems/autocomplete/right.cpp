#include <iostream>
#include <string>
using namespace std;

const int NODES = 200005;
int child[NODES][26], words[NODES], used = 1;

int main() {
  int n, q;
  string s;
  cin >> n;
  while (n--) {
    cin >> s;
    int v = 0;
    for (char c : s) {
      if (!child[v][c - 'a']) child[v][c - 'a'] = used++;
      v = child[v][c - 'a'];
      words[v]++;
    }
  }
  cin >> q;
  while (q--) {
    cin >> s;
    int v = 0;
    for (char c : s) {
      v = child[v][c - 'a'];
      if (!v) break;
    }
    cout << words[v] << "\n";
  }
}
