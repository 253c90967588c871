// The most that can be made by buying on one day and selling on a later one. It is wrong.
#include <algorithm>
#include <cstdio>

int main() {
    int n, lowest, highest, best = 0;
    scanf("%d %d", &n, &lowest);
    highest = lowest;
    for (int day = 1, price; day < n; day++) {
        scanf("%d", &price);
        lowest = std::min(lowest, price);
        if (price > highest) highest = price, best = price - lowest;
    }
    printf("%d\n", best);
}
