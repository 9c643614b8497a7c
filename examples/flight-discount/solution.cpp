// Dijkstra's search, over each city with and without the discount still in hand.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, a, b, c;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> flights(n + 1);
    while (m-- && scanf("%d %d %d", &a, &b, &c)) flights[a].push_back({b, c});
    vector<array<bool, 2>> is_done(n + 1);
    priority_queue<tuple<long long, int, bool>> open;
    for (open.push({0, 1, false});;) {
        const auto [debt, city, is_used] = open.top();
        open.pop();
        if (city == n && is_used) return printf("%lld\n", -debt), 0;
        if (exchange(is_done[city][is_used], true)) continue;
        for (const auto &[to, price] : flights[city]) {
            open.push({debt - price, to, is_used});
            if (!is_used) open.push({debt - price / 2, to, true});
        }
    }
}
