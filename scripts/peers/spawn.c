// Usage: spawn SECONDS INPUT OUTPUT COMMAND...
// Runs the command at least once, and again until the time is up. Prints the runs, the seconds they
// took and their peak memory in KiB. A child's ru_maxrss starts from its parent's peak, so only a
// launcher this small can measure it.
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("usage: spawn SECONDS INPUT OUTPUT COMMAND...\n", stderr);
        return 2;
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, argv[2], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, argv[3], O_WRONLY | O_CREAT | O_TRUNC, 0644);

    const double seconds = atof(argv[1]), start = now();
    long runs = 0;
    do {
        pid_t child;
        int status, error = posix_spawnp(&child, argv[4], &files, NULL, argv + 4, environ);
        if (error || waitpid(child, &status, 0) < 0 || status != 0) {
            fprintf(stderr, "%s: %s\n", argv[4], error ? strerror(error) : "did not exit with 0");
            return 1;
        }
        runs++;
    } while (now() - start < seconds);

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%ld %.9f %ld\n", runs, now() - start, usage.ru_maxrss);
}
