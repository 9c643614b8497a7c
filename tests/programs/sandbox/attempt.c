// Does what its input says, and prints whether that worked.
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int works(const char *deed, const char *target) {
    if (!strcmp(deed, "read")) return fopen(target, "r") != NULL;
    if (!strcmp(deed, "write")) return fopen(target, "w") != NULL;
    if (!strcmp(deed, "signal")) return kill(atoi(target), SIGTERM) == 0;
    struct sockaddr_in server = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&server, sizeof server) == 0;
}

int main(void) {
    char deed[16], target[4096];
    if (scanf("%15s %4095[^\n]", deed, target) != 2) return 1;
    puts(works(deed, target) ? "done" : "refused");
}
