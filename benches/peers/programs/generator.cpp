// generator KIND SEED writes one input at full size, the way a contestant's generator does.
#include <bits/stdc++.h>
using namespace std;

mt19937 rng;

int between(int low, int high) { return low + rng() % (high - low + 1); }

void print_array(int n) {
  printf("%d\n", n);
  for (int i = 1; i <= n; i++) printf(i < n ? "%d " : "%d\n", between(1, 1000000000));
}

void print_tree(int n) {
  vector<int> label(n);
  iota(label.begin(), label.end(), 1);
  shuffle(label.begin(), label.end(), rng);
  vector<pair<int, int>> edges;
  for (int v = 1; v < n; v++) edges.push_back({label[v], label[between(0, v - 1)]});
  shuffle(edges.begin(), edges.end(), rng);
  printf("%d\n", n);
  for (auto [u, v] : edges) printf("%d %d\n", u, v);
}

void print_simple_graph(int n, size_t m) {
  printf("%d %zu\n", n, m);
  unordered_set<long long> seen(m);
  while (seen.size() < m) {
    int u = between(1, n), v = between(1, n);
    if (u != v && seen.insert(1LL * min(u, v) * n + max(u, v)).second) printf("%d %d\n", u, v);
  }
}

void print_string(int n) {
  string s(n, ' ');
  for (char &c : s) c = between('a', 'z');
  printf("%d\n%s\n", n, s.c_str());
}

int main(int, char **argv) {
  string kind = argv[1];
  rng.seed(stoull(argv[2]));
  if (kind == "array") print_array(200000);
  if (kind == "tree") print_tree(200000);
  if (kind == "simple graph") print_simple_graph(100000, 200000);
  if (kind == "string") print_string(1000000);
}
