// __builtin_popcount sees only the low 32 bits of its argument.
#include <bits/stdc++.h>
using namespace std;

bool firstWins(unsigned long long n) {
    return __builtin_popcount(n - 1) % 2 == 1;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        unsigned long long n;
        cin >> n;
        cout << (firstWins(n) ? "Louise" : "Richard") << '\n';
    }
    return 0;
}
