// It starts from the smallest coin, as if that were always 1.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> coins(n);
    for (auto &coin : coins) scanf("%lld", &coin);
    sort(coins.begin(), coins.end());
    long long total = coins[0];
    for (int i = 1; i < n; i++) {
        if (coins[i] <= total + 1) total += coins[i];
    }
    printf("%lld\n", total + 1);
}
