// Only the low 32 bits of the pile are read.
#include <bits/stdc++.h>
using namespace std;

bool firstWins(long long n) {
    int ones = 0;
    for (int bit = 31; bit >= 0; bit--) {
        if (n >> bit & 1) {
            ones++;
        } else {
            if (ones % 2 == 1) return true;
            ones = 0;
        }
    }
    return false;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        long long n;
        cin >> n;
        cout << (firstWins(n) ? "A" : "B") << '\n';
    }
    return 0;
}
