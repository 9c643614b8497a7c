// The counter is read as a signed number, which cannot hold 2^63 or more.
#include <stdio.h>

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long n;
        scanf("%lld", &n);
        int moves = 0;
        for (n--; n > 0; n /= 2) {
            moves += n % 2;
        }
        puts(moves % 2 ? "Louise" : "Richard");
    }
    return 0;
}
