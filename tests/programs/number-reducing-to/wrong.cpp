// The floating-point logarithm cannot tell a large power of two from the number after it.
#include <bits/stdc++.h>
using namespace std;

bool firstWins(long long n) {
    int moves = ceil(log2(n));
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
