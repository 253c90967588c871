#include <cstdio>
#include <cstring>
#include <string>
using namespace std;

// These two clash with the standard library from C++17 on.
char data[202];
const char *size[] = {"abd", "abce", "bcf", "adeg", "bdefh", "cefi", "dgh", "eghi", "fhi"};

int main() {
    for (int number = 1; gets(data); number++) {
        printf("Case #%d:\n", number);
        for (register int square = 0; square < 9; square++) {
            int clicks = 0;
            for (char *click = data; *click; click++) clicks += strchr(size[square], *click) != 0;
            printf("%d%c", clicks % 10, square % 3 == 2 ? '\n' : ' ');
        }
    }
}
