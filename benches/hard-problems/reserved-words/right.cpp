#include <algorithm>
#include <cstdio>
#include <string_view>

const std::string_view RESERVED[] = {"begin",     "const",   "downto", "function", "packed",
                                     "procedure", "program", "record", "repeat",   "until", "while"};

int main() {
  int n;
  scanf("%d", &n);
  for (char word[16]; n--;) {
    scanf("%s", word);
    bool is_reserved = std::binary_search(RESERVED, RESERVED + 11, std::string_view(word));
    puts(is_reserved ? "reserved" : "identifier");
  }
}
