// Runs the library's searches so that Prolog's signals are handled meanwhile. A time limit, Ctrl-C
// and thread_signal/2 all reach a thread as signals.

#ifndef GOMOKU_PROLOG_SEARCHING_H
#define GOMOKU_PROLOG_SEARCHING_H

#include "terms.h"

// Stands for no stopper where a stopper's term is expected.
#define NO_STOPPER ((term_t)0)

// The arguments and the results of a call that searches. Each call uses the fields that it needs.
typedef struct Search {
    int32_t (*call)(struct Search *search, GomokuStopper stopper);
    // An engine, or a review.
    uint64_t handle;
    // A board's rows and columns, or a move's row and column.
    int first, second;
    int inicia;
    // How many of Swap2's moves `line` brings.
    int32_t placed;

    int32_t status;
    // The text of gomoku_last_error, which belongs to the thread that made the call.
    char detail[512];
    int32_t progress;
    GomokuCell move;
    GomokuDecision decision;
    GomokuAnalysis found;
    GomokuCell line[GOMOKU_MAX_CELLS];
} Search;

// Makes the call, and waits for it. If a signal raises an exception, the search is stopped, its
// call ends as usual, and the result is false.
bool run_search(Search *search, term_t stopper);
// The same for a call on an engine, whose error it raises.
bool run_engine_search(Search *search, term_t engine, term_t stopper);

// Runs the garbage collector if dropped engines may be holding much memory.
bool collect_dropped_engines(void);

foreign_t create_stopper(term_t stopper);
foreign_t stop_stopper(term_t stopper);
bool is_stopped(term_t stopper);

#endif
