#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9;

int main() {
  int n, x;
  while (cin >> n >> x && n) {
    vector<int> fewest(x + 1, INF);
    fewest[0] = 0;
    for (int coin; n--;) {
      cin >> coin;
      for (int s = coin; s <= x; s++) fewest[s] = min(fewest[s], fewest[s - coin] + 1);
    }
    cout << (fewest[x] == INF ? -1 : fewest[x]) << "\n";
  }
}
