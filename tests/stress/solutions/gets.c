#include <stdio.h>
#include <stdlib.h>

char line[202];

main() {
    int number = 0, square, clicks, i;
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    while (gets(line) != NULL) {
        printf("Case #%d:\n", ++number);
        for (square = 0; square < 9; square++) {
            for (clicks = i = 0; line[i]; i++)
                clicks += abs((line[i] - 'a') / 3 - square / 3) + abs((line[i] - 'a') % 3 - square % 3) < 2;
            printf("%d%c", clicks % 10, square % 3 == 2 ? '\n' : ' ');
        }
    }
    return 0;
}
