// It counts the numbers by the first place at which they fall below n.
#include <bits/stdc++.h>
using namespace std;

// The ways to fill so many free places with exactly k digits that are not zero.
long long fillings(int places, int k) {
    long long ways = k >= 0;
    for (int chosen = 1; chosen <= k; chosen++) ways = ways * (places - chosen + 1) / chosen * 9;
    return ways;
}

int main() {
    string n;
    int k;
    cin >> n >> k;
    long long count = 0;
    for (int place = 0; place < int(n.size()); place++) {
        const int digit = n[place] - '0', free = n.size() - place - 1;
        if (digit == 0) continue;
        count += fillings(free, k) + (digit - 1) * fillings(free, k - 1);
        k--;
    }
    printf("%lld\n", count + (k == 0));
}
