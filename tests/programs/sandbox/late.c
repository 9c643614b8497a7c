// Right, if it may have a temporary file. It asks for one only after long work.
#include <stdio.h>
#include <time.h>

int main(void) {
    while (clock() < CLOCKS_PER_SEC * 0.7) {
        for (volatile int step = 0; step < 1000000; step++) {}
    }
    puts(tmpfile() ? "done" : "none");
}
