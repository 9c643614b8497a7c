// Names the least number that is left.

#include <cstdio>

bool named[2002];

int main() {
    int n, least = 1, theirs;
    std::scanf("%d", &n);
    do {
        while (named[least]) least++;
        named[least] = true;
        std::printf("%d\n", least);
        std::fflush(stdout);
        if (std::scanf("%d", &theirs) != 1) break;
        named[theirs] = true;
    } while (theirs != 0);
}
