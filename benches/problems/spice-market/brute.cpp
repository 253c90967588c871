#include <algorithm>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
  int n;
  long long room;
  cin >> n >> room;
  vector<long long> w(n), v(n);
  for (int i = 0; i < n; i++) cin >> w[i] >> v[i];
  vector<int> order(n);
  iota(order.begin(), order.end(), 0);
  double best = 0;
  do {
    long long space = room;
    double worth = 0;
    for (int i : order) {
      long long take = min(space, w[i]);
      worth += (double)v[i] / w[i] * take;
      space -= take;
    }
    best = max(best, worth);
  } while (next_permutation(order.begin(), order.end()));
  printf("%.9f\n", best);
}
