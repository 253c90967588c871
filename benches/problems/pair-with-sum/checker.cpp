#include <bits/stdc++.h>
using namespace std;

int verdict(int status, const char *why) {
  cerr << why << "\n";
  return status;
}

int main(int, char **argv) {
  ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
  int n, x;
  input >> n >> x;
  vector<int> a(n + 1);
  for (int i = 1; i <= n; i++) input >> a[i];
  string ours, theirs, extra;
  output >> ours;
  answer >> theirs;
  if (ours == "IMPOSSIBLE") return ours == theirs ? 0 : verdict(1, "there is such a pair");
  int i = atoi(ours.c_str()), j;
  if (!(output >> j) || output >> extra) return verdict(2, "expected two positions");
  if (min(i, j) < 1 || max(i, j) > n || i == j) return verdict(1, "these are not two different positions");
  return a[i] + a[j] == x ? 0 : verdict(1, "the sum is not x");
}
