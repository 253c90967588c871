#include <bits/stdc++.h>
using namespace std;

int main() {
  long long x, y, a = 0, b = 0;
  string program;
  cin >> x >> y >> program;
  // A lap that moves the mower at all moves it one step further from the start, or more.
  for (long long lap = 0; lap <= abs(x) + abs(y) + 200; lap++)
    for (char c : program) {
      if (a == x && b == y) return puts("Yes"), 0;
      a += (c == 'E') - (c == 'W');
      b += (c == 'N') - (c == 'S');
    }
  puts("No");
}
