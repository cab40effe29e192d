// Stoppers, from C. The searches have no end of their own, so a lost stop is a hang.

#define _DEFAULT_SOURCE

#include <pthread.h>
#include <unistd.h>

#include "../expect.h"

#define ENDLESS UINT64_MAX
#define NODES 3000

typedef struct {
    GomokuHandle engine;
    GomokuStopper stopper;
    GomokuAnalysis found;
    pthread_t thread;
} Search;

static int32_t row, col;

static GomokuStopper new_stopper(void) {
    GomokuStopper stopper;
    OK(gomoku_stopper_create(&stopper));
    return stopper;
}

static GomokuHandle endless_engine(void) {
    GomokuHandle engine;
    OK(gomoku_engine_create(19, 10, &engine));
    OK(gomoku_engine_set_option(engine, "node_limit", ENDLESS));
    OK(gomoku_engine_play(engine, 9, 9));
    OK(gomoku_engine_play(engine, 0, 0));
    return engine;
}

static void *run(void *argument) {
    Search *search = argument;
    search->found.size = sizeof search->found;
    OK(gomoku_engine_search_until(search->engine, search->stopper, &search->found, NULL, 0));
    return NULL;
}

static void begin(Search *search) { OK(pthread_create(&search->thread, NULL, run, search)); }

static void await_busy(GomokuHandle engine) {
    int32_t outcome;
    while (gomoku_engine_outcome(engine, &outcome) != GOMOKU_ERROR_BUSY) usleep(1000);
}

static void expect_a_whole_search(GomokuHandle engine, GomokuStopper stopper) {
    Search search = {.engine = engine, .stopper = stopper};
    OK(gomoku_engine_set_option(engine, "node_limit", NODES));
    run(&search);
    EXPECT(search.found.nodes >= NODES);
    OK(gomoku_engine_set_option(engine, "node_limit", ENDLESS));
}

static void a_stop_that_races_its_search_ends_that_search_alone(void) {
    Search search = {.engine = endless_engine()};
    for (int round = 0; round < 40; round++) {
        search.stopper = new_stopper();
        begin(&search);
        if (round % 2) usleep(10 * round);
        OK(gomoku_stopper_stop(search.stopper));
        OK(pthread_join(search.thread, NULL));
        OK(gomoku_stopper_stop(search.stopper));
        if (round % 10 == 0) expect_a_whole_search(search.engine, GOMOKU_NO_STOPPER);
        OK(gomoku_stopper_free(search.stopper));
    }
    OK(gomoku_engine_free(search.engine));
}

static void searches_share_a_stopper_that_only_its_own_stop_uses_up(void) {
    GomokuStopper stopper = new_stopper();
    Search searches[3];
    for (int i = 0; i < 3; i++) {
        searches[i] = (Search){.engine = endless_engine(), .stopper = stopper};
        begin(&searches[i]);
        await_busy(searches[i].engine);
    }
    OK(gomoku_engine_stop(searches[0].engine));
    OK(pthread_join(searches[0].thread, NULL));
    expect_a_whole_search(searches[0].engine, stopper);
    EXPECT(gomoku_engine_undo(searches[1].engine) == GOMOKU_ERROR_BUSY);
    OK(gomoku_stopper_stop(stopper));
    for (int i = 1; i < 3; i++) OK(pthread_join(searches[i].thread, NULL));
    for (int i = 0; i < 3; i++) OK(gomoku_engine_free(searches[i].engine));
    OK(gomoku_stopper_free(stopper));
}

static void a_stopped_call_still_plays_and_blocks_a_five(void) {
    GomokuStopper stopper = new_stopper();
    GomokuHandle engine = endless_engine();
    GomokuStone stones[5] = {{3, 0, GOMOKU_WHITE}};
    for (int i = 1; i < 5; i++) stones[i] = (GomokuStone){3, i, GOMOKU_BLACK};
    OK(gomoku_stopper_stop(stopper));
    OK(gomoku_engine_set_position(engine, stones, 5, GOMOKU_WHITE));
    OK(gomoku_engine_play_best_until(engine, stopper, &row, &col));
    EXPECT(row == 3 && col == 5);
    OK(gomoku_engine_free(engine));

    int32_t last_row, last_col;
    OK(gomoku_set_option("node_limit", ENDLESS));
    OK(gomoku_start_until(stopper, 19, 10, 1));
    OK(gomoku_joga_until(stopper, 0, 0, &row, &col));
    OK(gomoku_last_move(&last_row, &last_col));
    EXPECT(row == last_row && col == last_col);
    OK(gomoku_stopper_free(stopper));
}

static void a_freed_stopper_is_refused_and_stops_nothing(void) {
    Search search = {.engine = endless_engine(), .stopper = new_stopper()};
    begin(&search);
    await_busy(search.engine);
    OK(gomoku_stopper_free(search.stopper));
    EXPECT(gomoku_stopper_stop(search.stopper) == GOMOKU_ERROR_BAD_HANDLE);
    EXPECT(gomoku_stopper_free(search.stopper) == GOMOKU_ERROR_BAD_HANDLE);
    EXPECT(gomoku_stopper_stop(search.engine) == GOMOKU_ERROR_BAD_HANDLE);
    EXPECT(gomoku_stopper_create(NULL) == GOMOKU_ERROR_NULL_POINTER);
    EXPECT(gomoku_engine_undo(search.engine) == GOMOKU_ERROR_BUSY);
    OK(gomoku_engine_free(search.engine));
    OK(pthread_join(search.thread, NULL));

    OK(gomoku_start(9, 9, 0));
    EXPECT(gomoku_joga_until(search.stopper, 4, 4, &row, &col) == GOMOKU_ERROR_BAD_HANDLE);
    EXPECT(gomoku_last_move(&row, &col) == GOMOKU_NO_MOVE);
}

int main(void) {
    a_stop_that_races_its_search_ends_that_search_alone();
    searches_share_a_stopper_that_only_its_own_stop_uses_up();
    a_stopped_call_still_plays_and_blocks_a_five();
    a_freed_stopper_is_refused_and_stops_nothing();
    return 0;
}
