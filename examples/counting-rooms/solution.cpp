// Each room is filled with wall from its first square.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, rooms = 0;
    cin >> n >> m;
    vector<string> map(n);
    for (auto &row : map) cin >> row;
    auto is_floor = [&](int y, int x) { return y >= 0 && y < n && x >= 0 && x < m && map[y][x] == '.'; };
    for (int y = 0; y < n; y++) {
        for (int x = 0; x < m; x++) {
            rooms += is_floor(y, x);
            for (vector<pair<int, int>> open = {{y, x}}; !open.empty();) {
                const auto [row, column] = open.back();
                open.pop_back();
                if (!is_floor(row, column)) continue;
                map[row][column] = '#';
                open.insert(open.end(), {{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}});
            }
        }
    }
    printf("%d\n", rooms);
}
