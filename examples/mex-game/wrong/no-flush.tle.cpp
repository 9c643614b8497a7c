// Does not flush.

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
            if (std::scanf("%d", &next) != 1 || next == -2) return 0;
        }
    }
}
