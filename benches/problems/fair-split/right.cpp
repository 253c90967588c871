#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> w(n);
  for (int &x : w) cin >> x;
  int total = accumulate(w.begin(), w.end(), 0);
  vector<char> reach(total + 1);
  reach[0] = 1;
  for (int x : w)
    for (int s = total; s >= x; s--) reach[s] |= reach[s - x];
  int half = total / 2;
  while (!reach[half]) half--;
  cout << total - 2 * half << "\n";
}
