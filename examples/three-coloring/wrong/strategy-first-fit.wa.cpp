// Puts the least colour that fits on the first cell that takes one.

#include <cstdio>

int n, grid[102][102];

bool put(int banned) {
    for (int row = 1; row <= n; row++)
        for (int column = 1; column <= n; column++)
            for (int colour = 1; colour <= 3; colour++) {
                if (grid[row][column] || colour == banned) continue;
                if (grid[row - 1][column] == colour || grid[row + 1][column] == colour) continue;
                if (grid[row][column - 1] == colour || grid[row][column + 1] == colour) continue;
                grid[row][column] = colour;
                std::printf("%d %d %d\n", colour, row, column);
                std::fflush(stdout);
                return true;
            }
    return false;
}

int main() {
    int banned;
    std::scanf("%d", &n);
    while (std::scanf("%d", &banned) == 1 && put(banned)) {}
}
