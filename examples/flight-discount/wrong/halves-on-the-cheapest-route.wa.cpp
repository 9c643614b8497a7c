// It finds the cheapest route at full prices, and halves the dearest flight of that.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, a, b, c;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> flights(n + 1);
    while (m-- && scanf("%d %d %d", &a, &b, &c)) flights[a].push_back({b, c});
    vector<bool> is_done(n + 1);
    priority_queue<tuple<long long, int, int>> open;
    for (open.push({0, 0, 1});;) {
        const auto [debt, dearest, city] = open.top();
        open.pop();
        if (city == n) return printf("%lld\n", -debt - dearest + dearest / 2), 0;
        if (is_done[city]) continue;
        is_done[city] = true;
        for (const auto &[to, price] : flights[city]) open.push({debt - price, max(dearest, price), to});
    }
}
