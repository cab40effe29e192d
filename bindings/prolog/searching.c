// Prolog handles a signal only on the thread that it is for, and only when that thread asks. So the
// call is made on a thread of its own, and the Prolog thread asks every few milliseconds. A handler
// may run any goal, and even end its thread, so no frame of the library's may lie beneath it.

#include "searching.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#define NANOSECONDS_BETWEEN_LOOKS 4000000
// The library searches on threads of its own, so the calling thread needs little.
#define STACK_BYTES (256 * 1024)

static int write_stopper(IOSTREAM *stream, atom_t blob, int flags) {
    (void)flags;
    return Sfprintf(stream, "<gomoku_stopper>(%p)", PL_blob_data(blob, NULL, NULL)) >= 0;
}

// A stopper is a blob that holds whether it is stopped. It is not one of the library's, because a
// signal must end only its own thread's search, and not the others that share the stopper.
static PL_blob_t stopper_type = {
    .magic = PL_BLOB_MAGIC,
    .name = "gomoku_stopper",
    .write = write_stopper,
};

static bool get_stopper(term_t term, atomic_bool **stopped) {
    PL_blob_t *type;
    void *data;
    if (!PL_get_blob(term, &data, NULL, &type) || type != &stopper_type) {
        (void)PL_type_error("gomoku_stopper", term);
        return false;
    }
    *stopped = data;
    return true;
}

foreign_t create_stopper(term_t stopper) {
    atomic_bool stopped = false;
    return (PL_is_variable(stopper) || PL_uninstantiation_error(stopper)) &&
           PL_unify_blob(stopper, (void *)&stopped, sizeof stopped, &stopper_type);
}

foreign_t stop_stopper(term_t stopper) {
    atomic_bool *stopped;
    if (!get_stopper(stopper, &stopped)) return FALSE;
    *stopped = true;
    return TRUE;
}

bool is_stopped(term_t stopper) {
    atomic_bool *stopped;
    return get_stopper(stopper, &stopped) && *stopped;
}

// A call under way on its own thread.
typedef struct {
    Search *search;
    GomokuStopper stopper;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
} Job;

static void set_status(Search *search, int32_t status, const char *detail) {
    search->status = status;
    snprintf(search->detail, sizeof search->detail, "%s", detail);
}

static void *make_call(void *argument) {
    Job *job = argument;
    int32_t status = job->search->call(job->search, job->stopper);
    set_status(job->search, status, gomoku_last_error());
    pthread_mutex_lock(&job->lock);
    job->has_ended = true;
    pthread_cond_signal(&job->ended);
    pthread_mutex_unlock(&job->lock);
    return NULL;
}

// The thread starts with signals blocked, and so do the library's threads that it starts. Prolog
// would drop a Ctrl-C that the system delivered to one of them. Windows delivers none to threads.
static bool begin_job(Job *job) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
#ifndef _WIN32
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
#endif
    bool has_begun = pthread_create(&job->thread, &attributes, make_call, job) == 0;
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    pthread_attr_destroy(&attributes);
    return has_begun;
}

// Returns whether the call has ended. The thread may not be cancelled meanwhile, as it would die
// holding the lock.
static bool wait_briefly(Job *job) {
    struct timespec until;
    int cancel_state;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_LOOKS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&job->lock);
    if (!job->has_ended) pthread_cond_timedwait(&job->ended, &job->lock, &until);
    bool has_ended = job->has_ended;
    pthread_mutex_unlock(&job->lock);
    pthread_setcancelstate(cancel_state, NULL);
    return has_ended;
}

// Waits until the call ends, or should. Returns false if a signal raised an exception.
static bool watch_job(Job *job, atomic_bool *stopped) {
    while (!*stopped && !wait_briefly(job)) {
        if (PL_handle_signals() < 0) return false;
    }
    return true;
}

static void end_job(void *argument) {
    Job *job = argument;
    gomoku_stopper_stop(job->stopper);
    pthread_join(job->thread, NULL);
    gomoku_stopper_free(job->stopper);
}

// The job lives on this thread's stack, so it must end even if a handler calls thread_exit/1.
static bool finish_job(Job *job, atomic_bool *stopped) {
    bool is_undisturbed;
    pthread_cleanup_push(end_job, job);
    is_undisturbed = watch_job(job, stopped);
    pthread_cleanup_pop(true);
    return is_undisturbed;
}

bool run_search(Search *search, term_t stopper) {
    atomic_bool never = false, *stopped = &never;
    if (stopper != NO_STOPPER && !get_stopper(stopper, &stopped)) return false;
    Job job = {
        .search = search,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .ended = PTHREAD_COND_INITIALIZER,
    };
    int32_t status = gomoku_stopper_create(&job.stopper);
    if (status < 0) {
        set_status(search, status, gomoku_last_error());
        return true;
    }
    if (*stopped) gomoku_stopper_stop(job.stopper);
    if (begin_job(&job)) return finish_job(&job, stopped);
    gomoku_stopper_free(job.stopper);
    set_status(search, GOMOKU_ERROR_OUT_OF_MEMORY, "the system could not provide a thread");
    return true;
}

bool run_engine_search(Search *search, term_t engine, term_t stopper) {
    return collect_dropped_engines() && run_search(search, stopper) &&
           check_with(search->detail, search->status, engine, 0, 0);
}

static bool call_system(const char *name) {
    return PL_call_predicate(NULL, PL_Q_PASS_EXCEPTION | PL_Q_NODEBUG,
                             PL_predicate(name, 0, "system"), 0);
}

// The collector cannot see the engines' tables, so the library says when it should run. Blobs are
// atoms, and a dropped one may still lie among the garbage on the stacks.
bool collect_dropped_engines(void) {
    return !gomoku_collection_due() ||
           (call_system("garbage_collect") && call_system("garbage_collect_atoms"));
}
