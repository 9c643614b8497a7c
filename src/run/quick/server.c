// The fork server of a compiled program; exec/forker.rs has the protocol. It is linked into the program,
// or preloaded, and takes over before any of the program's own initializers.
//
// Contest code defines its own `read` and `write`, so this calls the kernel by number.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

// The C library's `fork`, under a name that no program takes for itself.
extern pid_t __fork(void);

// A child always has an orderly exit, so the flag in the first byte is not needed.
static char request[32];

static int64_t microseconds(struct timeval time) {
    return time.tv_sec * (int64_t)1000000 + time.tv_usec;
}

// Returns only in a child, which then starts as the program would have.
static void serve(int argc, char **argv) {
    const long judge = syscall(SYS_dup, STDERR_FILENO);
    const long null = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
    if (syscall(SYS_dup3, null, STDERR_FILENO, 0) < 0) _Exit(1);
    syscall(SYS_close, null);

    int64_t reply[3] = {0};
    while (syscall(SYS_write, judge, reply, sizeof reply) == sizeof reply) {
        const pid_t child = __fork();
        if (child == 0) {
            if (syscall(SYS_read, judge, request, sizeof request) != sizeof request) break;
            syscall(SYS_close, judge);
            if (request[1]) argv[argc - (unsigned char)request[1]] = request + 2;
            return;
        }
        int status;
        struct rusage used;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &used) != child) break;
        reply[0] = status;
        reply[1] = microseconds(used.ru_utime) + microseconds(used.ru_stime);
        reply[2] = used.ru_maxrss;
    }
    _Exit(0);
}

#ifdef PRELOADED
__attribute__((constructor)) static void start(int argc, char **argv) {
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    serve(argc, argv);
}
#else
__attribute__((used, section(".preinit_array"))) static void (*start)(int, char **) = serve;
#endif
