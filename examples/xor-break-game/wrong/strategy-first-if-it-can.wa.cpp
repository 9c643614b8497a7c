// Goes first on any number that can be broken.

#include <cstdio>

bool is_won(long long number) { return __builtin_popcountll(number) % 2 == 0; }

int main() {
    int cases;
    std::scanf("%d", &cases);
    while (cases--) {
        long long a, b = 0;
        std::scanf("%lld", &a);
        bool can_break = a & (a - 1);
        std::puts(can_break ? "first" : "second");
        std::fflush(stdout);
        if (!can_break) std::scanf("%lld %lld", &a, &b);
        while (a > 0) {
            long long number = is_won(a) || b == 0 ? a : b;
            long long part = 1LL << (63 - __builtin_clzll(number));
            std::printf("%lld %lld\n", part, number ^ part);
            std::fflush(stdout);
            if (std::scanf("%lld %lld", &a, &b) != 2 || a < 0) return 0;
        }
    }
}
