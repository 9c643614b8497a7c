#include <bits/stdc++.h>
using namespace std;

bool firstWins(long long n) {
    int moves = 0;
    while (n & (n - 1)) {
        n -= 1LL << (63 - __builtin_clzll(n));
        moves++;
    }
    moves += __builtin_ctzll(n);
    return moves % 2 == 1;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        long long n;
        cin >> n;
        cout << (firstWins(n) ? "Amal" : "Bimal") << '\n';
    }
    return 0;
}
