#include <iostream>
#include <vector>
using namespace std;

int main() {
  int t;
  cin >> t;
  while (t--) {
    int n, k;
    cin >> n >> k;
    vector<int> ways(n + 1);
    ways[0] = 1;
    for (int child = 0; child < k; child++)
      for (int s = 1; s <= n; s++) ways[s] = (ways[s] + ways[s - 1]) % 998244353;
    cout << ways[n] << "\n";
  }
}
