// A wrong guess at Nim, which fails on small piles: it adds them where it should take their XOR.
#include <bits/stdc++.h>
using namespace std;

int main() {
    for (int n; cin >> n;) {
        vector<long long> piles(n);
        for (auto &pile : piles) cin >> pile;
        const bool is_paired = n == 2 && piles[0] == piles[1];
        const long long sum = accumulate(piles.begin(), piles.end(), 0LL);
        cout << (is_paired || (n > 2 && sum % 2 == 0) ? "Lost" : "Win") << "\n";
    }
}
