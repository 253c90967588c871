#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> w(n + 1);
  for (int i = 1; i <= n; i++) cin >> w[i];
  int half = accumulate(w.begin(), w.end(), 0) / 2;
  vector<int> last(half + 1, -1);
  last[0] = 0;
  for (int i = 1; i <= n; i++)
    for (int s = half; s >= w[i]; s--)
      if (last[s] < 0 && last[s - w[i]] >= 0) last[s] = i;
  string letters(n, 'A');
  for (int s = half; s > 0; s -= w[last[s]]) letters[last[s] - 1] = 'B';
  cout << letters << "\n";
}
