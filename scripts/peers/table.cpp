// Usage: table SIDE
// Wythoff's Grundy values as a contestant would tabulate them. Prints how many positions lose.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **argv) {
    const int side = std::atoi(argv[1]) + 1;
    std::vector<std::vector<int>> grundy(side, std::vector<int>(side));
    std::vector<int> seen(3 * side, -1);
    int losing = 0;
    for (int a = 0; a < side; a++) {
        for (int b = 0; b < side; b++) {
            const int look = a * side + b;
            for (int k = 1; k <= a; k++) seen[grundy[a - k][b]] = look;
            for (int k = 1; k <= b; k++) seen[grundy[a][b - k]] = look;
            for (int k = 1; k <= a && k <= b; k++) seen[grundy[a - k][b - k]] = look;
            while (seen[grundy[a][b]] == look) grundy[a][b]++;
            losing += grundy[a][b] == 0;
        }
    }
    std::printf("%d\n", losing);
}
