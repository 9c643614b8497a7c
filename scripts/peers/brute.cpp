// Nim by the rules alone, with a memo that lasts across the cases of one input.
#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>

static std::map<std::vector<int>, bool> memo;

static bool wins(std::vector<int> piles) {
    std::sort(piles.begin(), piles.end());
    if (auto known = memo.find(piles); known != memo.end()) return known->second;
    for (int &pile : piles) {
        const int size = pile;
        // Large moves first: they lead to small positions, which are the cheapest to settle.
        for (pile = 0; pile < size; pile++) {
            if (!wins(piles)) {
                pile = size;
                return memo[piles] = true;
            }
        }
    }
    return memo[piles] = false;
}

int main() {
    int n;
    while (std::scanf("%d", &n) == 1) {
        std::vector<int> piles(n);
        for (int &pile : piles) {
            if (std::scanf("%d", &pile) != 1) return 1;
        }
        std::puts(wins(piles) ? "Win" : "Lost");
    }
}
