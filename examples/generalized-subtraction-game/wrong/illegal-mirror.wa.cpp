// Mirrors the first card of a move, and not its last.

#include <cstdio>
#include <vector>

int n, L, R, grundy[2001];
bool gone[2002];

void say(int x, int y) {
    std::printf("%d %d\n", x, y);
    std::fflush(stdout);
    for (int card = x; card < x + y; card++) gone[card] = true;
}

bool hear(int &x, int &y) {
    if (std::scanf("%d %d", &x, &y) != 2) return false;
    for (int card = x; card < x + y; card++) gone[card] = true;
    return x > 0;
}

int winning_card() {
    std::vector<int> starts, runs;
    int sum = 0;
    for (int card = 1; card <= n; card++) {
        if (gone[card]) continue;
        if (card == 1 || gone[card - 1]) starts.push_back(card), runs.push_back(0);
        runs.back()++;
    }
    for (int run : runs) sum ^= grundy[run];
    int any = 0;
    for (unsigned i = 0; i < runs.size(); i++)
        for (int left = 0; left + L <= runs[i]; left++) {
            any = starts[i] + left;
            if ((grundy[left] ^ grundy[runs[i] - L - left]) == (grundy[runs[i]] ^ sum)) return any;
        }
    return any;
}

int main() {
    std::scanf("%d %d %d", &n, &L, &R);
    int x, y, middle = L + (n - L) % 2;
    if (middle <= R) {
        std::puts("First");
        say((n - middle) / 2 + 1, middle);
        while (hear(x, y)) say(n + 1 - x, y);
        return 0;
    }
    for (int run = L; run <= n; run++) {
        std::vector<bool> reached(run + 1);
        for (int left = 0; left + L <= run; left++) reached[grundy[left] ^ grundy[run - L - left]] = true;
        while (reached[grundy[run]]) grundy[run]++;
    }
    std::puts(grundy[n] ? "First" : "Second");
    std::fflush(stdout);
    if (grundy[n]) say(winning_card(), L);
    while (hear(x, y)) say(winning_card(), L);
}
