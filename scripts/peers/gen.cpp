// Usage: gen [SEED [--cases COUNT]]
// Prints Nim cases of 2 to 5 piles of 1 to 15. The count has a flag because quicktest passes the
// test's number after the seed, and the seed is optional because oj passes none.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char **argv) {
    std::mt19937 rng(argc > 1 ? std::atoi(argv[1]) : std::random_device{}());
    for (int cases = argc > 3 ? std::atoi(argv[3]) : 1; cases > 0; cases--) {
        int n = 2 + rng() % 4;
        std::printf("%d\n", n);
        while (n--) std::printf("%d%c", int(1 + rng() % 15), n ? ' ' : '\n');
    }
}
