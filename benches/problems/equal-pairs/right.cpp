#include <bits/stdc++.h>
using namespace std;

int seen[1000001];

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    long long pairs = 0;
    for (int &x : a) scanf("%d", &x), pairs += seen[x]++;
    printf("%lld\n", pairs);
    for (int x : a) seen[x] = 0;
  }
}
