#include <bits/stdc++.h>
using namespace std;

const int NEVER = 1e9;
int n, x, coin[50];

int fewest(int kind, int left) {
  if (left == 0) return 0;
  if (kind == n || left < 0) return NEVER;
  return min(fewest(kind + 1, left), fewest(kind, left - coin[kind]) + 1);
}

int main() {
  while (cin >> n >> x && n) {
    for (int i = 0; i < n; i++) cin >> coin[i];
    int answer = fewest(0, x);
    cout << (answer >= NEVER ? -1 : answer) << "\n";
  }
}
