// Adds one more than the greatest number, and not the least that is missing.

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
            next = value + 1;
        }
        while (next >= 0) {
            std::printf("%d\n", next);
            std::fflush(stdout);
            if (std::scanf("%d", &next) != 1 || next == -2) return 0;
        }
    }
}
