#include <bits/stdc++.h>
using namespace std;

int main() {
  int t;
  cin >> t;
  while (t--) {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    long long pairs = 0;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < i; j++) pairs += a[i] == a[j];
    cout << pairs << "\n";
  }
}
