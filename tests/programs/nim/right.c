#include <stdio.h>

int main(void) {
    int n, pile;
    while (scanf("%d", &n) == 1) {
        int sum = 0;
        while (n-- && scanf("%d", &pile) == 1) sum ^= pile;
        puts(sum ? "Win" : "Lost");
    }
}
