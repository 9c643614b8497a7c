#include <stdio.h>

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        unsigned long long n;
        scanf("%llu", &n);
        int moves = 0;
        for (n--; n > 0; n /= 2) {
            moves += n % 2;
        }
        puts(moves % 2 ? "Louise" : "Richard");
    }
    return 0;
}
