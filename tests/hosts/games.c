// Plays node-limited games over the 225 sizes, with each colour, and checks that every move is
// legal and that memory does not grow. Usage: games COUNT

#include <sys/resource.h>

#include "expect.h"

// The allocator's own drift, as threads come and go.
#define SLACK_KIB 4096

static long peak_kib(void) {
    struct rusage usage;
    OK(getrusage(RUSAGE_SELF, &usage));
    return usage.ru_maxrss;
}

// The global game plays against an engine, and each refuses an illegal move of the other's.
static void play(GomokuHandle other, int rows, int cols, int inicia) {
    int32_t row, col, outcome, others_outcome;
    OK(gomoku_engine_restart(other, rows, cols));
    OK(gomoku_start(rows, cols, inicia));
    int32_t status = gomoku_last_move(&row, &col);
    do {
        if (status == GOMOKU_OK) OK(gomoku_engine_play(other, row, col));
        if (gomoku_engine_play_best(other, &row, &col) == GOMOKU_ERROR_GAME_OVER) break;
        status = gomoku_joga(row, col, &row, &col);
        EXPECT(status >= 0);
    } while (status == GOMOKU_OK);
    OK(gomoku_outcome(&outcome));
    OK(gomoku_engine_outcome(other, &others_outcome));
    EXPECT(outcome != GOMOKU_OUTCOME_PLAYING && outcome == others_outcome);
}

int main(int argc, char **argv) {
    static const struct { const char *key; int value; } OPTIONS[] = {
        {"node_limit", 50}, {"threads", 1}, {"hash_mb", 1}};
    EXPECT(argc == 2);
    long games = atol(argv[1]), settled_kib = 0;
    GomokuHandle other;
    OK(gomoku_engine_create(5, 5, &other));
    for (int i = 0; i < 3; i++) {
        OK(gomoku_set_option(OPTIONS[i].key, OPTIONS[i].value));
        OK(gomoku_engine_set_option(other, OPTIONS[i].key, OPTIONS[i].value));
    }
    for (long game = 0; game < games; game++) {
        OK(gomoku_engine_set_option(other, "seed", game));
        // Equals play long games, so most rounds have weaker opponents.
        long round = game / 225 % 16;
        OK(gomoku_engine_set_option(other, "level", round == 0 ? 10 : 1 + round % 3));
        play(other, 19 - game % 15, 19 - game / 15 % 15, game % 2);
        if (game == games / 10) settled_kib = peak_kib();
    }
    EXPECT(peak_kib() <= settled_kib + SLACK_KIB);
    return 0;
}
