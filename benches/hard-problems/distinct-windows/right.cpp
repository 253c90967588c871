#include <algorithm>
#include <cstdio>
#include <string_view>
#include <vector>

char text[200001];

long long hash_window(std::string_view window) {
  long long hash = 0;
  for (char letter : window) hash = (hash * 911382323 + letter) % 1000000007;
  return hash;
}

int main() {
  int n, k;
  scanf("%d %d %s", &n, &k, text);
  std::vector<std::string_view> keys;
  for (int start = 0; start + k <= n; start++) {
    std::string_view window(text + start, k);
    keys.push_back(window);
  }
  std::sort(keys.begin(), keys.end());
  printf("%d\n", int(std::unique(keys.begin(), keys.end()) - keys.begin()));
}
