#include <bits/stdc++.h>
using namespace std;

int main(int, char **argv) {
  auto reject = [&](const char *why) {
    ofstream(string(argv[3]) + "/judgemessage.txt") << why << "\n";
    return 43;
  };
  ifstream input(argv[1]);
  size_t n;
  input >> n;
  string letters, extra;
  cin >> letters;
  if (letters.size() != n || letters.find_first_not_of("AB") != string::npos || cin >> extra)
    return reject("expected one A or B for each weight");
  int difference = 0, w;
  for (char letter : letters) input >> w, difference += letter == 'A' ? w : -w;
  return difference ? reject("the totals differ") : 42;
}
