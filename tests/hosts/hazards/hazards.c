// The ways in which a C program could be hurt by the library. The argument names the case.

#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../expect.h"

static int threads_left = 1 << 30;
static int32_t row, col;

// The library's calls come here too, so that a case can run out of threads.
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    if (__sync_sub_and_fetch(&threads_left, 1) < 0) return EAGAIN;
    return create(thread, attributes, run, argument);
}

// The first game's replies come from the book. The second's board has no book.
static void *play(void *unused) {
    OK(gomoku_start(19, 19, 1));
    OK(gomoku_joga(0, 0, &row, &col));
    OK(gomoku_joga(18, 18, &row, &col));
    OK(gomoku_start(11, 19, 1));
    OK(gomoku_joga(0, 0, &row, &col));
    OK(gomoku_joga(10, 18, &row, &col));
    return unused;
}

static void small_stack(void) {
    pthread_t thread;
    pthread_attr_t attributes;
    OK(pthread_attr_init(&attributes));
    OK(pthread_attr_setstacksize(&attributes, 128 * 1024));
    OK(pthread_create(&thread, &attributes, play, NULL));
    OK(pthread_join(thread, NULL));
}

static void fork_after_a_move(void) {
    int status;
    play(NULL);
    if (fork() == 0) _exit(gomoku_joga(0, 18, &row, &col));
    EXPECT(wait(&status) > 0 && status == 0);
}

static void signal_handlers(void) {
    static struct sigaction before[NSIG], after[NSIG];
    for (int signal = 1; signal < NSIG; signal++) sigaction(signal, NULL, &before[signal]);
    play(NULL);
    for (int signal = 1; signal < NSIG; signal++) {
        sigaction(signal, NULL, &after[signal]);
        EXPECT(after[signal].sa_handler == before[signal].sa_handler);
    }
}

static void panic(void) {
    play(NULL);
    EXPECT(gomoku_set_option("debug_panic", 1) == GOMOKU_ERROR_INTERNAL);
    EXPECT(strstr(gomoku_last_error(), "a test asked"));
    EXPECT(gomoku_joga(0, 18, &row, &col) == GOMOKU_ERROR_INTERNAL);
    play(NULL);
}

static void no_threads(void) {
    OK(gomoku_start(11, 19, 1));
    threads_left = 0;
    EXPECT(gomoku_joga(0, 0, &row, &col) == GOMOKU_ERROR_OUT_OF_MEMORY);
    // The refused move was not kept, and one thread is enough to answer it.
    threads_left = 1;
    OK(gomoku_joga(0, 0, &row, &col));
}

static void no_memory(void) {
    OK(setrlimit(RLIMIT_AS, &(struct rlimit){512 << 20, 512 << 20}));
    OK(gomoku_set_option("hash_mb", 65536));
    OK(gomoku_start(11, 19, 0));
    int32_t status = gomoku_joga(9, 9, &row, &col);
    EXPECT(status == GOMOKU_OK || status == GOMOKU_ERROR_OUT_OF_MEMORY);
    OK(gomoku_release());
    OK(gomoku_set_option("node_limit", 2000));
    play(NULL);
}

static void variables(void) {
    GomokuHandle engine;
    uint64_t time;
    OK(setenv("GOMOKU_TIME_MS", "250", 1));
    play(NULL);
    OK(gomoku_engine_create(9, 9, &engine));
    OK(setenv("GOMOKU_TIME_MS", "soon", 1));
    EXPECT(gomoku_start(5, 5, 0) == GOMOKU_ERROR_BAD_ARGUMENT);
    EXPECT(strstr(gomoku_last_error(), "GOMOKU_TIME_MS"));
    EXPECT(gomoku_engine_create(5, 5, &engine) == GOMOKU_ERROR_BAD_ARGUMENT);
    EXPECT(gomoku_engine_get_option(engine, "time_ms", &time) == 0 && time == 250);
    OK(gomoku_joga(0, 18, &row, &col));
    OK(setenv("GOMOKU_TIME_MS", "350", 1));
    play(NULL);
    EXPECT(gomoku_get_option("time_ms", &time) == 0 && time == 350);
}

static void *reply_for_ever(void *unused) {
    while (gomoku_joga(0, 0, &row, &col) == GOMOKU_ERROR_BUSY) {}
    return unused;
}

// A call that never ends makes the next an error, and the process still exits.
static void stuck_call(void) {
    pthread_t thread;
    int32_t outcome;
    OK(gomoku_start(11, 19, 1));
    OK(gomoku_set_option("node_limit", UINT64_MAX));
    OK(gomoku_set_option("time_ms", 20));
    OK(pthread_create(&thread, NULL, reply_for_ever, NULL));
    while (gomoku_outcome(&outcome) != GOMOKU_ERROR_BUSY) usleep(1000);
    EXPECT(gomoku_start(5, 5, 0) == GOMOKU_ERROR_BUSY);
}

#define CASE(name) if (strcmp(argv[1], #name) == 0) return name(), 0

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    OK(gomoku_set_option("node_limit", 2000));
    CASE(small_stack);
    CASE(fork_after_a_move);
    CASE(signal_handlers);
    CASE(panic);
    CASE(no_threads);
    CASE(no_memory);
    CASE(variables);
    CASE(stuck_call);
    return fprintf(stderr, "there is no case %s\n", argv[1]), 2;
}
