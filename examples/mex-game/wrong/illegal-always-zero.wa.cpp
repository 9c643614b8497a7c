// Adds 0 first, whether or not the set has it.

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
        }
        while (next >= 0) {
            std::printf("%d\n", next);
            std::fflush(stdout);
            if (std::scanf("%d", &next) != 1 || next == -2) return 0;
        }
    }
}
