// From the smallest up, the coins make every sum up to their total, until one leaves a gap.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> coins(n);
    for (auto &coin : coins) scanf("%lld", &coin);
    sort(coins.begin(), coins.end());
    long long total = 0;
    for (auto coin : coins) {
        if (coin <= total + 1) total += coin;
    }
    printf("%lld\n", total + 1);
}
