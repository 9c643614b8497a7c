#include <bits/stdc++.h>
using namespace std;

bool firstWins(long long n) {
    int moves = 0;
    while ((1LL << moves) < n) moves++;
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
