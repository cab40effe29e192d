// The foreign predicates of the module gomoku. They live apart from libgomoku, which could not load
// in any other host if it needed Prolog's symbols.

#include "analysis.h"
#include "data.h"
#include "rules.h"
#include "searching.h"
#include "terms.h"

static int32_t call_start(Search *search, GomokuStopper stopper) {
    int32_t status = gomoku_start_until(stopper, search->first, search->second, search->inicia);
    if (status != GOMOKU_OK || search->inicia == 0) return status;
    return gomoku_last_move(&search->move.row, &search->move.col);
}

static foreign_t start_until(term_t stopper, term_t rows, term_t cols, term_t inicia, term_t move) {
    Search search = {.call = call_start, .move = {-1, -1}};
    if (!get_ints(rows, cols, &search.first, &search.second) ||
        !PL_get_integer_ex(inicia, &search.inicia) ||
        !(search.inicia == 0 ? can_take_no_move(move) : can_take_any_move(move)) ||
        !run_search(&search, stopper)) {
        return FALSE;
    }
    if (search.status == GOMOKU_ERROR_BAD_SIZE) {
        return check_with(search.detail, search.status, GLOBAL, rows, cols);
    }
    term_t culprit = search.inicia == 0 || search.inicia == 1 ? 0 : inicia;
    return check_with(search.detail, search.status, GLOBAL, culprit, 0) &&
           unify_move(move, search.move);
}

static foreign_t start(term_t rows, term_t cols, term_t inicia, term_t move) {
    return start_until(NO_STOPPER, rows, cols, inicia, move);
}

static int32_t call_joga(Search *search, GomokuStopper stopper) {
    GomokuCell *reply = &search->move;
    return gomoku_joga_until(stopper, search->first, search->second, &reply->row, &reply->col);
}

static foreign_t joga_until(term_t stopper, term_t row, term_t col, term_t move) {
    Search search = {.call = call_joga};
    return get_ints(row, col, &search.first, &search.second) && can_take_any_move(move) &&
           run_search(&search, stopper) &&
           check_with(search.detail, search.status, GLOBAL, row, col) &&
           unify_move(move, search.move);
}

static foreign_t joga(term_t row, term_t col, term_t move) {
    return joga_until(NO_STOPPER, row, col, move);
}

static foreign_t last_move(term_t move_term) {
    GomokuCell move;
    return check(gomoku_last_move(&move.row, &move.col), GLOBAL, 0, 0) &&
           unify_move(move_term, move);
}

static foreign_t global_outcome(term_t outcome_term) {
    int32_t outcome;
    return check(gomoku_outcome(&outcome), GLOBAL, 0, 0) && unify_outcome(outcome_term, outcome);
}

static foreign_t global_set_option(term_t key_term, term_t value_term) {
    char *key;
    uint64_t value;
    return get_key(key_term, &key) && get_option_value(key, value_term, &value) &&
           check(gomoku_set_option(key, value), GLOBAL, key_term, value_term);
}

static foreign_t global_get_option(term_t key_term, term_t value_term) {
    char *key;
    uint64_t value;
    return get_key(key_term, &key) && check(gomoku_get_option(key, &value), GLOBAL, key_term, 0) &&
           PL_unify_uint64(value_term, value);
}

static foreign_t release(void) { return check(gomoku_release(), GLOBAL, 0, 0); }

static foreign_t version(term_t version_term) {
    return PL_unify_atom_chars(version_term, gomoku_version());
}

static foreign_t create(term_t rows_term, term_t cols_term, term_t engine_term) {
    int rows, cols;
    GomokuHandle engine;
    return get_ints(rows_term, cols_term, &rows, &cols) &&
           (PL_is_variable(engine_term) || PL_uninstantiation_error(engine_term)) &&
           collect_dropped_engines() &&
           check(gomoku_engine_create(rows, cols, &engine), GLOBAL, rows_term, cols_term) &&
           unify_engine(engine_term, engine);
}

static foreign_t apply(int32_t (*call)(GomokuHandle), term_t engine_term) {
    GomokuHandle engine;
    return get_engine(engine_term, &engine) && check(call(engine), engine_term, 0, 0);
}

static foreign_t free_engine(term_t engine) { return apply(gomoku_engine_free, engine); }
static foreign_t undo(term_t engine) { return apply(gomoku_engine_undo, engine); }
static foreign_t stop(term_t engine) { return apply(gomoku_engine_stop, engine); }

static foreign_t apply_to_ints(int32_t (*call)(GomokuHandle, int32_t, int32_t), term_t engine_term,
                               term_t first_term, term_t second_term) {
    GomokuHandle engine;
    int first, second;
    return get_engine(engine_term, &engine) && get_ints(first_term, second_term, &first, &second) &&
           check(call(engine, first, second), engine_term, first_term, second_term);
}

static foreign_t restart(term_t engine, term_t rows, term_t cols) {
    return apply_to_ints(gomoku_engine_restart, engine, rows, cols);
}

static foreign_t play(term_t engine, term_t row, term_t col) {
    return apply_to_ints(gomoku_engine_play, engine, row, col);
}

static foreign_t set_position(term_t engine_term, term_t white, term_t black, term_t to_move_term) {
    GomokuHandle engine;
    GomokuStone stones[GOMOKU_MAX_CELLS];
    int32_t count = 0, to_move;
    return get_engine(engine_term, &engine) && get_stones(white, GOMOKU_WHITE, stones, &count) &&
           get_stones(black, GOMOKU_BLACK, stones, &count) && get_colour(to_move_term, &to_move) &&
           check(gomoku_engine_set_position(engine, stones, count, to_move), engine_term, white,
                 black);
}

static int32_t call_play_best(Search *search, GomokuStopper stopper) {
    GomokuCell *move = &search->move;
    return gomoku_engine_play_best_until(search->handle, stopper, &move->row, &move->col);
}

static foreign_t play_best_until(term_t engine, term_t stopper, term_t move) {
    Search search = {.call = call_play_best};
    return get_engine(engine, &search.handle) && can_take_any_move(move) &&
           run_engine_search(&search, engine, stopper) && unify_move(move, search.move);
}

static foreign_t play_best(term_t engine, term_t move) {
    return play_best_until(engine, NO_STOPPER, move);
}

static int32_t call_search(Search *search, GomokuStopper stopper) {
    return gomoku_engine_search_until(search->handle, stopper, &search->found, search->line,
                                      GOMOKU_MAX_CELLS);
}

static foreign_t search_until(term_t engine, term_t stopper, term_t analysis) {
    Search search = {.call = call_search, .found.size = sizeof search.found};
    return get_engine(engine, &search.handle) && run_engine_search(&search, engine, stopper) &&
           unify_analysis(analysis, &search.found, search.line);
}

static foreign_t search(term_t engine, term_t analysis) {
    return search_until(engine, NO_STOPPER, analysis);
}

static foreign_t outcome(term_t engine_term, term_t outcome_term) {
    GomokuHandle engine;
    int32_t code;
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_outcome(engine, &code), engine_term, 0, 0) &&
           unify_outcome(outcome_term, code);
}

static foreign_t to_move(term_t engine_term, term_t colour_term) {
    GomokuHandle engine;
    int32_t colour;
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_to_move(engine, &colour), engine_term, 0, 0) &&
           unify_colour(colour_term, colour);
}

static foreign_t stone(term_t engine_term, term_t row_term, term_t col_term, term_t colour_term) {
    GomokuHandle engine;
    int row, col;
    int32_t colour;
    return get_engine(engine_term, &engine) && get_ints(row_term, col_term, &row, &col) &&
           check(gomoku_engine_stone(engine, row, col, &colour), engine_term, row_term, col_term) &&
           unify_colour(colour_term, colour);
}

static foreign_t diagram(term_t engine_term, term_t text_term) {
    GomokuHandle engine;
    char text[GOMOKU_DIAGRAM_BYTES];
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_diagram(engine, text, sizeof text), engine_term, 0, 0) &&
           PL_unify_chars(text_term, PL_STRING | REP_UTF8, (size_t)-1, text);
}

static foreign_t set_option(term_t engine_term, term_t key_term, term_t value_term) {
    GomokuHandle engine;
    char *key;
    uint64_t value;
    return get_engine(engine_term, &engine) && get_key(key_term, &key) &&
           get_option_value(key, value_term, &value) &&
           check(gomoku_engine_set_option(engine, key, value), engine_term, key_term, value_term);
}

static foreign_t get_option(term_t engine_term, term_t key_term, term_t value_term) {
    GomokuHandle engine;
    char *key;
    uint64_t value;
    return get_engine(engine_term, &engine) && get_key(key_term, &key) &&
           check(gomoku_engine_get_option(engine, key, &value), engine_term, key_term, 0) &&
           PL_unify_uint64(value_term, value);
}

install_t install_gomoku4pl(void) {
    DEFINE("start", 4, start);
    DEFINE("joga", 3, joga);
    DEFINE("gomoku_last_move", 1, last_move);
    DEFINE("gomoku_outcome", 1, global_outcome);
    DEFINE("gomoku_set_option", 2, global_set_option);
    DEFINE("gomoku_get_option", 2, global_get_option);
    DEFINE("gomoku_release", 0, release);
    DEFINE("gomoku_version", 1, version);
    DEFINE("gomoku_create", 3, create);
    DEFINE("gomoku_free", 1, free_engine);
    DEFINE("gomoku_restart", 3, restart);
    DEFINE("gomoku_set_position", 4, set_position);
    DEFINE("gomoku_play", 3, play);
    DEFINE("gomoku_play_best", 2, play_best);
    DEFINE("gomoku_undo", 1, undo);
    DEFINE("gomoku_search", 2, search);
    DEFINE("gomoku_stop", 1, stop);
    DEFINE("gomoku_outcome", 2, outcome);
    DEFINE("gomoku_to_move", 2, to_move);
    DEFINE("gomoku_stone", 4, stone);
    DEFINE("gomoku_diagram", 2, diagram);
    DEFINE("gomoku_set_option", 3, set_option);
    DEFINE("gomoku_get_option", 3, get_option);
    DEFINE("gomoku_stopper_create", 1, create_stopper);
    DEFINE("gomoku_stopper_stop", 1, stop_stopper);
    DEFINE("gomoku_start_until", 5, start_until);
    DEFINE("gomoku_joga_until", 4, joga_until);
    DEFINE("gomoku_play_best_until", 3, play_best_until);
    DEFINE("gomoku_search_until", 3, search_until);
    define_analysis();
    define_data();
    define_rules();
}
