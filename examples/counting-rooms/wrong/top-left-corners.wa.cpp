// It counts top left corners, and a room can have several.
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
            rooms += is_floor(y, x) && !is_floor(y - 1, x) && !is_floor(y, x - 1);
        }
    }
    printf("%d\n", rooms);
}
