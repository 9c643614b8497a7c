// Prints "ok", except on an input that ends in 060. Its thousands then choose what it does.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

int depth(int n) {
    volatile char frame[100];
    frame[0] = 1;
    return n ? depth(n - 1) + frame[0] : 0;
}

int main() {
    static char block[4096];
    int n;
    scanf("%d", &n);
    switch (n % 1000 == 60 ? n / 1000 : 0) {
    case 1: for (volatile int i = 0;;) i = 1;
    case 2: sleep(20); break;
    case 3: for (;;) fwrite(block, 1, sizeof block, stdout);
    case 4: for (;;) fwrite(block, 1, sizeof block, stderr);
    case 5: {
        volatile char *bytes = (char *)malloc(80 << 20);
        for (int i = 0; i < 80 << 20; i += 4096) bytes[i] = 1;
        break;
    }
    case 6: assert(depth(200000) == 200000); break;
    case 7: assert(n < 0); break;
    case 8: puts("ok"); return 3;
    case 9: fputs("debugging\n", stderr); break;
    case 10: putchar(0); break;
    case 11: freopen(getenv("OUTPUT_PATH"), "w", stdout); break;
    case 12:
        if (!fork()) {
            setsid();
            sleep(20);
            return 0;
        }
    }
    puts("ok");
}
