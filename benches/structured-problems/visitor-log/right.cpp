#include <cstdio>
#include <map>

int main() {
  int q, visit_count = 0;
  scanf("%d", &q);
  std::map<int, int> latest_visit;
  for (int visitor; q--;) {
    char command[8];
    scanf("%s %d", command, &visitor);
    if (command[0] == 'v') latest_visit[visitor] = ++visit_count;
    else printf("%d\n", visit_count - latest_visit[visitor]);
  }
}
