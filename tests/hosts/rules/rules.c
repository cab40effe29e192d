// The rules, forbidden points, fouls and Swap2.

#include <string.h>

#include "../expect.h"

#define REFUSED(call, status) EXPECT((call) == GOMOKU_ERROR_##status)
// Makes a call whose last argument is `number`, and checks that.
#define GIVES(call, expected) EXPECT((call) == GOMOKU_OK && number == (expected))

// White's h8 would be a double three.
#define DOUBLE_THREE "f8a1g8a3h6a5h7a7"
#define WHITE_SIX "a1a3b1b3c1c5e1e5f1g7d1"
#define BLOCKED_FIVE "b1a1c1g1d1a5e1c5f1"

static const GomokuCell FIVE_STONES[] = {{7, 7}, {7, 8}, {2, 2}, {9, 9}, {12, 3}};
static GomokuCells cells;
static GomokuDecision decision;
static int32_t number, row, col;
static uint64_t option;
static char text[GOMOKU_DIAGRAM_BYTES];

static int32_t read_game(GomokuHandle engine, const char *file) {
    return gomoku_engine_read_game(engine, (const uint8_t *)file, strlen(file), 0, 0, &number);
}

static GomokuHandle engine_under(int32_t rule) {
    GomokuHandle engine;
    OK(gomoku_engine_create(15, 15, &engine));
    OK(gomoku_engine_set_option(engine, "node_limit", 300));
    OK(gomoku_engine_set_option(engine, "threads", 1));
    OK(gomoku_engine_set_option(engine, "rule", rule));
    return engine;
}

static void each_rule_has_its_own_wins(void) {
    enum { ON = GOMOKU_OUTCOME_PLAYING, WON = GOMOKU_OUTCOME_WHITE_WINS, LOST = GOMOKU_OUTCOME_BLACK_WINS };
    const struct {
        const char *name;
        int32_t six, blocked_five;
    } rules[] = {{"freestyle", WON, WON}, {"standard", ON, WON}, {"renju", LOST, WON}, {"caro", ON, ON}, {"caro-six", WON, ON}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        int32_t rule;
        OK(gomoku_rule_number(rules[i].name, &rule));
        EXPECT(strcmp(gomoku_rule_name(rule), rules[i].name) == 0);
        GomokuHandle engine = engine_under(rule);
        OK(read_game(engine, WHITE_SIX));
        GIVES(gomoku_engine_outcome(engine, &number), rules[i].six);
        OK(read_game(engine, BLOCKED_FIVE));
        GIVES(gomoku_engine_outcome(engine, &number), rules[i].blocked_five);
        OK(gomoku_engine_free(engine));
    }
    REFUSED(gomoku_rule_number("pente", &number), BAD_ARGUMENT);
    REFUSED(gomoku_set_option("rule", 2), BAD_ARGUMENT);
    EXPECT(strstr(gomoku_last_error(), "renju (4)"));
}

static void a_forbidden_point_is_listed_and_drawn_and_loses(void) {
    GomokuHandle engine = engine_under(GOMOKU_RULE_RENJU);
    OK(read_game(engine, DOUBLE_THREE));
    OK(gomoku_engine_forbidden(engine, &cells));
    EXPECT(cells.length == 1 && cells.cells[0].row == 7 && cells.cells[0].col == 7);
    GIVES(gomoku_engine_foul_at(engine, 7, 7, &number), GOMOKU_FOUL_DOUBLE_THREE);
    GIVES(gomoku_engine_foul_at(engine, 7, 8, &number), GOMOKU_FOUL_NONE);
    REFUSED(gomoku_engine_foul_at(engine, 15, 0, &number), OFF_BOARD);
    REFUSED(gomoku_engine_forbidden(engine, NULL), NULL_POINTER);
    OK(gomoku_engine_diagram(engine, text, sizeof text));
    EXPECT(strstr(text, "O O *"));
    OK(gomoku_engine_play(engine, 7, 7));
    GIVES(gomoku_engine_outcome(engine, &number), GOMOKU_OUTCOME_BLACK_WINS);
    GIVES(gomoku_engine_foul(engine, &number), GOMOKU_FOUL_DOUBLE_THREE);
    OK(gomoku_engine_undo(engine));
    GIVES(gomoku_engine_foul(engine, &number), GOMOKU_FOUL_NONE);

    OK(gomoku_engine_set_option(engine, "rule", GOMOKU_RULE_CARO));
    GIVES(gomoku_engine_rule(engine, &number), GOMOKU_RULE_RENJU);
    OK(gomoku_engine_restart(engine, 15, 15));
    GIVES(gomoku_engine_rule(engine, &number), GOMOKU_RULE_CARO);
}

static void a_files_rule_holds_for_its_game_alone(void) {
    GomokuHandle writer = engine_under(GOMOKU_RULE_RENJU), engine = engine_under(GOMOKU_RULE_FREESTYLE);
    OK(read_game(writer, WHITE_SIX));
    OK(gomoku_engine_write_game(writer, "sgf", text, sizeof text, &number));
    for (int next = 0; next < 3; next++) {
        OK(read_game(engine, text));
        GIVES(gomoku_engine_rule(engine, &number), GOMOKU_RULE_RENJU);
        GIVES(gomoku_engine_foul(engine, &number), GOMOKU_FOUL_OVERLINE);
        OK(gomoku_engine_get_option(engine, "rule", &option));
        EXPECT(option == GOMOKU_RULE_FREESTYLE);
        OK(next == 0   ? read_game(engine, "h8")
           : next == 1 ? gomoku_engine_restart(engine, 9, 9)
                       : gomoku_engine_set_position(engine, NULL, 0, GOMOKU_BLACK));
        GIVES(gomoku_engine_rule(engine, &number), GOMOKU_RULE_FREESTYLE);
    }
}

static void pasted_moves_count_their_rows_as_asked(void) {
    GomokuHandle engine = engine_under(GOMOKU_RULE_FREESTYLE);
    REFUSED(gomoku_engine_set_option(engine, "black_first", 2), BAD_ARGUMENT);
    for (int black_first = 0; black_first <= 1; black_first++) {
        OK(gomoku_engine_set_option(engine, "black_first", black_first));
        OK(read_game(engine, "1. H8 I9\n2. A1 *"));
        OK(gomoku_engine_moves(engine, &cells));
        EXPECT(cells.length == 3 && cells.cells[2].row == (black_first ? 14 : 0));
        OK(gomoku_engine_write_game(engine, "pos", text, sizeof text, &number));
        EXPECT(strstr(text, "h8i9a1"));
        OK(gomoku_engine_diagram(engine, text, sizeof text));
        EXPECT(strstr(text, black_first ? "\n 1[X]" : "\n 1[O]"));
    }
}

static void the_network_and_the_review_know_the_rule(void) {
    GomokuHandle engine = engine_under(GOMOKU_RULE_RENJU);
    int8_t board[225];
    float value;
    OK(read_game(engine, WHITE_SIX));
    OK(gomoku_engine_marked_board(engine, board));
    EXPECT(gomoku_evaluate(15, 15, board, 1, &value, NULL) == GOMOKU_OK && value == -1);
    EXPECT(gomoku_evaluate_under(GOMOKU_RULE_RENJU, 15, 15, board, 1, &value, NULL) == GOMOKU_OK && value == 1);
    REFUSED(gomoku_evaluate_under(-1, 15, 15, board, 1, &value, NULL), BAD_ARGUMENT);

    GomokuReview review;
    int32_t scores[GOMOKU_MAX_CELLS + 1];
    OK(gomoku_review_create(engine, &review));
    do OK(gomoku_review_step(review, GOMOKU_NO_STOPPER, &number));
    while (number < 1000);
    GIVES(gomoku_review_scores(review, scores, &number), 12);
    EXPECT(scores[11] == -1000);
}

static void two_engines_open_by_swap2_and_play_renju_with_no_foul(void) {
    GomokuHandle seats[] = {engine_under(GOMOKU_RULE_RENJU), engine_under(GOMOKU_RULE_RENJU)};
    int seat = 0, stones = 0;
    for (;; seat = !seat) {
        OK(gomoku_engine_swap2(seats[seat], GOMOKU_NO_STOPPER, &decision));
        for (int i = 0; i < decision.moves.length; i++) {
            OK(gomoku_engine_play(seats[!seat], decision.moves.cells[i].row, decision.moves.cells[i].col));
        }
        if (decision.colour != GOMOKU_EMPTY) break;
        EXPECT(decision.moves.length == (stones == 0 ? 3 : 2) && stones < 5);
        stones += decision.moves.length;
    }
    EXPECT(stones >= 3 && decision.moves.length == (decision.colour == GOMOKU_BLACK));
    while (gomoku_engine_play_best(seats[seat = !seat], &row, &col) == GOMOKU_OK) {
        OK(gomoku_engine_play(seats[!seat], row, col));
    }
    REFUSED(gomoku_engine_play_best(seats[seat], &row, &col), GAME_OVER);
    GIVES(gomoku_engine_foul(seats[0], &number), GOMOKU_FOUL_NONE);
    OK(read_game(seats[0], "h8"));
    REFUSED(gomoku_engine_swap2(seats[0], GOMOKU_NO_STOPPER, &decision), BAD_ARGUMENT);
}

static void the_global_game_opens_by_swap2(void) {
    OK(gomoku_set_option("node_limit", 300));
    OK(gomoku_start_swap2(GOMOKU_NO_STOPPER, 15, 15, NULL, 0, &decision));
    EXPECT(decision.colour == GOMOKU_EMPTY && decision.moves.length == 3);
    GomokuCell third = decision.moves.cells[2];
    REFUSED(gomoku_start_swap2(GOMOKU_NO_STOPPER, 15, 15, FIVE_STONES, 4, &decision), BAD_ARGUMENT);
    REFUSED(gomoku_start_swap2(GOMOKU_NO_STOPPER, 9, 9, FIVE_STONES, 5, &decision), OFF_BOARD);
    REFUSED(gomoku_joga(third.row, third.col, &row, &col), OCCUPIED);
    // The opponent takes white, which it can do only once.
    OK(gomoku_joga(-1, -1, &row, &col));
    GIVES(gomoku_last_move(&number, &col), row);
    REFUSED(gomoku_joga(-1, -1, &row, &col), OFF_BOARD);

    OK(gomoku_start_swap2(GOMOKU_NO_STOPPER, 15, 15, FIVE_STONES, 5, &decision));
    EXPECT(decision.colour != GOMOKU_EMPTY && decision.moves.length == (decision.colour == GOMOKU_BLACK));
    REFUSED(gomoku_joga(-1, -1, &row, &col), OFF_BOARD);
    OK(gomoku_release());
}

// As white, plays crowded stones against a beginner until a point is forbidden, and then that.
static int commits_a_foul(int seed) {
    OK(gomoku_set_option("level", 1));
    OK(gomoku_set_option("seed", seed));
    OK(gomoku_start(15, 15, 0));
    srand(seed);
    for (int tries = 0; tries < 100; tries++) {
        OK(gomoku_forbidden(&cells));
        GIVES(gomoku_foul(&number), GOMOKU_FOUL_NONE);
        OK(gomoku_outcome(&number));
        if (number != GOMOKU_OUTCOME_PLAYING) return 0;
        if (cells.length > 0) {
            EXPECT(gomoku_joga(cells.cells[0].row, cells.cells[0].col, &row, &col) == GOMOKU_NO_MOVE);
            GIVES(gomoku_outcome(&number), GOMOKU_OUTCOME_BLACK_WINS);
            EXPECT(gomoku_foul(&number) == GOMOKU_OK && number != GOMOKU_FOUL_NONE);
            return 1;
        }
        int32_t status = gomoku_joga(5 + rand() % 5, 5 + rand() % 5, &row, &col);
        EXPECT(status >= 0 || status == GOMOKU_ERROR_OCCUPIED);
    }
    return 0;
}

// The test runs this with variables that name renju.
static void the_global_game_is_freestyle_until_the_option_is_set(void) {
    REFUSED(gomoku_forbidden(&cells), NOT_STARTED);
    OK(gomoku_set_option("rule", GOMOKU_RULE_RENJU));
    int seed = 1;
    while (!commits_a_foul(seed)) EXPECT(++seed < 200);
    OK(gomoku_release());
    for (int other = 1; other <= seed; other++) EXPECT(!commits_a_foul(other));
    EXPECT(gomoku_get_option("rule", &option) == GOMOKU_OK && option == GOMOKU_RULE_FREESTYLE);
    GomokuHandle engine;
    OK(gomoku_engine_create(15, 15, &engine));
    GIVES(gomoku_engine_rule(engine, &number), GOMOKU_RULE_FREESTYLE);
}

int main(void) {
    each_rule_has_its_own_wins();
    a_forbidden_point_is_listed_and_drawn_and_loses();
    a_files_rule_holds_for_its_game_alone();
    pasted_moves_count_their_rows_as_asked();
    the_network_and_the_review_know_the_rule();
    two_engines_open_by_swap2_and_play_renju_with_no_foul();
    the_global_game_opens_by_swap2();
    the_global_game_is_freestyle_until_the_option_is_set();
    return 0;
}
