// A client of the whole first interface, in C99 that is also C++. If it stops building or passing,
// users' programs have broken too: mend the library, not this file. Values are spelt as numbers,
// because built programs hold the numbers.

#include <stddef.h>
#include <string.h>

#include "../expect.h"

static void constants(void) {
    static const struct { int32_t status; const char *name; } STATUSES[] = {
        {GOMOKU_NO_MOVE, "no_move"},
        {GOMOKU_OK, "ok"},
        {GOMOKU_ERROR_BAD_SIZE, "bad_size"},
        {GOMOKU_ERROR_BAD_ARGUMENT, "bad_argument"},
        {GOMOKU_ERROR_NULL_POINTER, "null_pointer"},
        {GOMOKU_ERROR_NOT_STARTED, "not_started"},
        {GOMOKU_ERROR_OFF_BOARD, "off_board"},
        {GOMOKU_ERROR_OCCUPIED, "occupied"},
        {GOMOKU_ERROR_GAME_OVER, "game_over"},
        {GOMOKU_ERROR_BAD_HANDLE, "bad_handle"},
        {GOMOKU_ERROR_BUSY, "busy"},
        {GOMOKU_ERROR_OUT_OF_MEMORY, "out_of_memory"},
        {GOMOKU_ERROR_INTERNAL, "internal"},
    };
    for (int i = 0; i < 13; i++) {
        EXPECT(STATUSES[i].status == 1 - i);
        EXPECT(strcmp(gomoku_status_name(1 - i), STATUSES[i].name) == 0);
        EXPECT(strcmp(gomoku_status_message(1 - i), gomoku_status_message(-i)) != 0);
    }
    EXPECT(strcmp(gomoku_status_name(-999), "unknown") == 0);
    EXPECT(gomoku_abi_version() == 1 && GOMOKU_ABI_VERSION == 1 && strchr(gomoku_version(), '.'));
    EXPECT(GOMOKU_EMPTY == 0 && GOMOKU_WHITE == 1 && GOMOKU_BLACK == 2);
    EXPECT(GOMOKU_OUTCOME_PLAYING == 0 && GOMOKU_OUTCOME_WHITE_WINS == 1);
    EXPECT(GOMOKU_OUTCOME_BLACK_WINS == 2 && GOMOKU_OUTCOME_DRAW == 3);
    EXPECT(GOMOKU_VERDICT_UNKNOWN == 0 && GOMOKU_VERDICT_WIN == 1);
    EXPECT(GOMOKU_VERDICT_LOSS == 2 && GOMOKU_VERDICT_DRAW == 3);

    const size_t offsets[] = {
        offsetof(GomokuAnalysis, size),    offsetof(GomokuAnalysis, row),
        offsetof(GomokuAnalysis, col),     offsetof(GomokuAnalysis, score),
        offsetof(GomokuAnalysis, verdict), offsetof(GomokuAnalysis, depth),
        offsetof(GomokuAnalysis, millis),  offsetof(GomokuAnalysis, line_length),
        offsetof(GomokuAnalysis, nodes),
    };
    for (size_t i = 0; i < 9; i++) EXPECT(offsets[i] == 4 * i);
    EXPECT(sizeof(GomokuCell) == 8 && sizeof(GomokuStone) == 12 && sizeof(GomokuHandle) == 8);
}

static void refusals(void) {
    int32_t row = 77, col = 77;
    EXPECT(gomoku_joga(0, 0, &row, &col) == -4);
    EXPECT(gomoku_start(20, 19, 0) == -1 && gomoku_start(5, 4, 0) == -1);
    EXPECT(gomoku_start(5, 5, 2) == -2 && strstr(gomoku_last_error(), "inicia"));
    EXPECT(gomoku_set_option("speed", 1) == -2 && gomoku_set_option(NULL, 1) == -3);
    OK(gomoku_start(19, 5, 0));
    EXPECT(gomoku_joga(0, 0, NULL, &col) == -3 && gomoku_joga(0, 0, &row, NULL) == -3);
    EXPECT(gomoku_joga(4, 18, &row, &col) == -5 && gomoku_joga(-1, -1, &row, &col) == -5);
    EXPECT(row == 77 && col == 77);
    EXPECT(gomoku_last_move(&row, &col) == 1 && row == -1 && col == -1);
    OK(gomoku_joga(18, 4, &row, &col));
    EXPECT(gomoku_joga(row, col, &row, &col) == -6);
}

// The engine, as white, beats an opponent that takes the first empty cell.
static void global_game(void) {
    char taken[10 * 12] = {0};
    int32_t row, col, opening_row, opening_col, outcome = 0;
    OK(gomoku_start(10, 12, 1));
    OK(gomoku_last_move(&opening_row, &opening_col));
    OK(gomoku_joga(-1, -1, &row, &col));
    EXPECT(row == opening_row && col == opening_col);
    for (int next = 0; outcome == 0;) {
        EXPECT(row >= 0 && row < 10 && col >= 0 && col < 12 && !taken[row * 12 + col]);
        taken[row * 12 + col] = 1;
        while (taken[next]) next++;
        taken[next] = 1;
        OK(gomoku_joga(next / 12, next % 12, &row, &col));
        OK(gomoku_outcome(&outcome));
    }
    EXPECT(outcome == 1 && gomoku_joga(9, 11, &row, &col) == -7);
}

static void handles(void) {
    const GomokuStone stones[] = {{19, 1, 2}, {19, 2, 2}, {19, 0, 1}, {19, 4, 2}, {19, 3, 2}};
    GomokuHandle engine;
    int32_t row, col, value;
    uint64_t seed;
    OK(gomoku_engine_create(20, 7, &engine));
    OK(gomoku_engine_set_option(engine, "hash_mb", 1));
    OK(gomoku_engine_set_option(engine, "node_limit", 500));
    OK(gomoku_engine_set_option(engine, "seed", UINT64_MAX));
    EXPECT(gomoku_engine_get_option(engine, "seed", &seed) == 0 && seed == UINT64_MAX);
    OK(gomoku_engine_set_position(engine, stones, 5, 2));
    EXPECT(gomoku_engine_undo(engine) == -2);

    // A caller may know more of the struct than the library does.
    struct { GomokuAnalysis found; int32_t later_field; } newer;
    GomokuCell line[GOMOKU_MAX_CELLS];
    newer.later_field = 77;
    newer.found.size = 0;
    EXPECT(gomoku_engine_search(engine, &newer.found, NULL, 0) == -2);
    newer.found.size = sizeof newer;
    OK(gomoku_engine_search(engine, &newer.found, line, GOMOKU_MAX_CELLS));
    EXPECT(newer.found.size == sizeof newer.found && newer.later_field == 77);
    EXPECT(newer.found.row == 19 && newer.found.col == 5);
    EXPECT(newer.found.verdict == 1 && newer.found.score == 1000);
    EXPECT(newer.found.line_length == 1 && line[0].row == 19 && line[0].col == 5);
    newer.found.size = 40;
    EXPECT(gomoku_engine_search(engine, &newer.found, NULL, 0) == 0 && !newer.found.line_length);

    OK(gomoku_engine_stop(engine));
    EXPECT(gomoku_engine_play_best(engine, &row, &col) == 0 && row == 19 && col == 5);
    EXPECT(gomoku_engine_outcome(engine, &value) == 0 && value == 2);
    OK(gomoku_engine_undo(engine));
    OK(gomoku_engine_play(engine, 0, 6));
    EXPECT(gomoku_engine_stone(engine, 0, 6, &value) == 0 && value == 2);
    EXPECT(gomoku_engine_to_move(engine, &value) == 0 && value == 1);

    char diagram[2048];
    OK(gomoku_engine_restart(engine, 20, 20));
    EXPECT(gomoku_engine_diagram(engine, diagram, 400) == -2);
    EXPECT(gomoku_engine_diagram(engine, diagram, sizeof diagram) == 0 && strlen(diagram) > 400);
    OK(gomoku_engine_free(engine));
    EXPECT(gomoku_engine_free(engine) == -8 && gomoku_engine_play(0, 0, 0) == -8);
}

int main(void) {
    uint64_t nodes;
    constants();
    OK(gomoku_set_option("hash_mb", 1));
    OK(gomoku_set_option("node_limit", 500));
    refusals();
    global_game();
    handles();
    EXPECT(gomoku_get_option("node_limit", &nodes) == 0 && nodes == 500);
    OK(gomoku_release());
    EXPECT(gomoku_get_option("node_limit", &nodes) == 0 && nodes == 0);
    return 0;
}
