// The distances between all pairs, by Floyd and Warshall.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, q, a, b;
    cin >> n >> q;
    vector<vector<int>> distance(n + 1, vector<int>(n + 1, n));
    for (int node = 1; node <= n; node++) distance[node][node] = 0;
    for (int edge = 1; edge < n && cin >> a >> b; edge++) distance[a][b] = distance[b][a] = 1;
    for (int via = 1; via <= n; via++) {
        for (auto &from : distance) {
            for (int to = 1; to <= n; to++) from[to] = min(from[to], from[via] + distance[via][to]);
        }
    }
    while (q-- && cin >> a >> b) cout << distance[a][b] << "\n";
}
