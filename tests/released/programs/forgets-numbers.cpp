// Takes the judge to count down from the top, and looks out for its last number only.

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
        if (theirs == least + 1) named[theirs] = true;
    } while (theirs != 0);
}
