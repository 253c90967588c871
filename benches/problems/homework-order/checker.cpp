#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int verdict(int status, const char *why) {
  cerr << why << "\n";
  return status;
}

int main(int, char **argv) {
  ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
  int n, size, best;
  input >> n;
  vector<long long> d(n + 1), e(n + 1);
  for (int i = 1; i <= n; i++) input >> d[i] >> e[i];
  answer >> best;
  if (!(output >> size)) return verdict(2, "expected a count");
  if (size != best) return verdict(1, "the count is not the largest");
  vector<bool> done(n + 1);
  long long day = 0;
  for (int j = 0, i; j < size; j++) {
    if (!(output >> i)) return verdict(2, "expected a task");
    if (i < 1 || i > n || done[i]) return verdict(1, "a task is unknown or repeated");
    done[i] = true;
    day += d[i];
    if (day > e[i]) return verdict(1, "a task is late");
  }
  string extra;
  return output >> extra ? verdict(2, "extra output") : 0;
}
