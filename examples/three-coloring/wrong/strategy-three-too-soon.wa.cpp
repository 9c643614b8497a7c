// Fills one class first, with 3 whenever its own colour is banned.

#include <cstdio>
#include <vector>

int main() {
    int n;
    std::scanf("%d", &n);
    std::vector<int> empty[2];
    for (int cell = 0; cell < n * n; cell++) empty[(cell / n + cell % n) % 2].push_back(cell);
    for (int round = 0; round < n * n; round++) {
        int banned;
        std::scanf("%d", &banned);
        int side = 0;
        if (empty[side].empty()) side = !side;
        int colour = side + 1 == banned ? 3 : side + 1;
        int cell = empty[side].back();
        empty[side].pop_back();
        std::printf("%d %d %d\n", colour, cell / n + 1, cell % n + 1);
        std::fflush(stdout);
    }
}
