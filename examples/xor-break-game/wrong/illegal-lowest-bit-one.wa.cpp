// Always breaks off a 1, even from an even number.

#include <cstdio>

bool is_won(long long number) { return __builtin_popcountll(number) % 2 == 0; }

int main() {
    int cases;
    std::scanf("%d", &cases);
    while (cases--) {
        long long a, b = 0;
        std::scanf("%lld", &a);
        std::puts(is_won(a) ? "first" : "second");
        std::fflush(stdout);
        if (!is_won(a)) std::scanf("%lld %lld", &a, &b);
        while (a > 0) {
            long long number = is_won(a) ? a : b;
            long long part = 1;
            std::printf("%lld %lld\n", part, number ^ part);
            std::fflush(stdout);
            if (std::scanf("%lld %lld", &a, &b) != 2 || a < 0) return 0;
        }
    }
}
