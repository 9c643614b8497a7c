// Adds the least number that is missing, and then puts back whatever the judge removes.

#include <cstdio>

int main() {
    int cases;
    std::scanf("%d", &cases);
    while (cases--) {
        int n, next = 0;
        std::scanf("%d", &n);
        while (n--) {
            int value;
            std::scanf("%d", &value);
            if (value == next) next++;
        }
        while (next >= 0) {
            std::printf("%d\n", next);
            std::fflush(stdout);
            if (std::scanf("%d", &next) != 1 || next == -2) return 0;
        }
    }
}
