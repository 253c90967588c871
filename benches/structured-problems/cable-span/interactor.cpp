#include <cstdio>
#include <cstdlib>
#include <vector>

std::vector<std::pair<int, int>> edges[501];
int distance[501][501], diameter;
char message_path[4096];

[[noreturn]] void reject(const char *message) {
  if (FILE *file = fopen(message_path, "w")) fprintf(file, "%s\n", message);
  exit(43);
}

void fill_distances(int source, int u, int parent, int total) {
  distance[source][u] = total;
  if (total > diameter) diameter = total;
  for (auto [v, length] : edges[u])
    if (v != parent) fill_distances(source, v, u, total + length);
}

int main(int, char **argv) {
  snprintf(message_path, sizeof message_path, "%s/judgemessage.txt", argv[3]);
  FILE *input = fopen(argv[1], "r");
  int n;
  if (!input || fscanf(input, "%d", &n) != 1) return 1;
  for (int i = 1, u, v, length; i < n; i++) {
    fscanf(input, "%d %d %d", &u, &v, &length);
    edges[u].push_back({v, length});
    edges[v].push_back({u, length});
  }
  for (int source = 1; source <= n; source++) fill_distances(source, source, 0, 0);
  printf("%d\n", n);
  for (int query_count = 1;; query_count++) {
    fflush(stdout);
    char command;
    int u, v;
    if (scanf(" %c %d", &command, &u) != 2) reject("expected a command and a number");
    if (command == '!') {
      if (u != diameter) reject("the answer is not the diameter");
      return 42;
    }
    if (command != '?' || scanf("%d", &v) != 1) reject("malformed query");
    if (u < 1 || u > n || v < 1 || v > n) reject("a vertex is outside 1..n");
    if (query_count > 2 * n) reject("more than 2n queries");
    printf("%d\n", distance[u][v]);
  }
}
