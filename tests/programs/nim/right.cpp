#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    while (scanf("%d", &n) == 1) {
        int x = 0;
        for (int i = 0; i < n; i++) {
            int pile;
            scanf("%d", &pile);
            x ^= pile;
        }
        puts(x ? "Win" : "Lost");
    }
    return 0;
}
