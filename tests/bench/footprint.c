// Loads the library, starts a 19x19 game and plays. Prints the microseconds that the first two took
// together, and the peak resident KiB. Usage: footprint LIBRARY MOVES

#define _POSIX_C_SOURCE 200809L

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static long microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int main(int argc, char **argv) {
    int32_t (*start)(int32_t, int32_t, int32_t);
    int32_t (*joga)(int32_t, int32_t, int32_t *, int32_t *);
    if (argc != 3) return fputs("usage: footprint LIBRARY MOVES\n", stderr), 2;

    long started = microseconds();
    void *library = dlopen(argv[1], RTLD_NOW);
    if (library == NULL) return fprintf(stderr, "%s\n", dlerror()), 1;
    *(void **)&start = dlsym(library, "gomoku_start");
    *(void **)&joga = dlsym(library, "gomoku_joga");
    if (start(19, 19, 0) != 0) return 1;
    long taken = microseconds() - started;

    // Short games, because the engine stops thinking once it has found a win.
    for (int moves = atoi(argv[2]), move = 0; move < moves; move++) {
        int32_t row, col;
        if (joga(8 + rand() % 3, 8 + rand() % 3, &row, &col) < 0 && start(19, 19, 1) != 0) return 1;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld %ld\n", taken, usage.ru_maxrss);
    return 0;
}
