#include <cstdio>
#include <queue>

int main() {
  int q;
  scanf("%d", &q);
  std::priority_queue<int> bids, withdrawn;
  bids.push(0);
  for (int bid; q--;) {
    char command[4];
    scanf("%s %d", command, &bid);
    (command[0] == 'a' ? bids : withdrawn).push(bid);
    while (!withdrawn.empty() && withdrawn.top() == bids.top()) bids.pop(), withdrawn.pop();
    printf("%d\n", bids.top());
  }
}
