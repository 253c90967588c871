#include <bits/stdc++.h>
using namespace std;

const long long MOD = (1LL << 61) - 1, BASE = 911382323;

long long times(long long a, long long b) { return (__int128)a * b % MOD; }

int main() {
  int n, k;
  string tune;
  cin >> n >> k >> tune;
  vector<long long> prefix(n + 1), motifs;
  long long shift = 1;
  for (int i = 0; i < k; i++) shift = times(shift, BASE);
  for (int i = 0; i < n; i++) prefix[i + 1] = (times(prefix[i], BASE) + tune[i]) % MOD;
  for (int i = k; i <= n; i++) motifs.push_back((prefix[i] - times(prefix[i - k], shift) + MOD) % MOD);
  sort(motifs.begin(), motifs.end());
  cout << unique(motifs.begin(), motifs.end()) - motifs.begin() << "\n";
}
